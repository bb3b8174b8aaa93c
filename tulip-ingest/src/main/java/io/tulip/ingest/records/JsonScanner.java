package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.json.JsonText;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.Bytes;
import java.util.HexFormat;
import java.util.List;

/**
 * Finds the tokens of JSON, and decodes none: rows hold UTF-8, so turning each string into
 * characters and back would be most of a conversion's work. It only notices that text is malformed.
 * {@link JsonFaults} has Jackson say why.
 */
final class JsonScanner {
  static final int MAX_DEPTH = 1_000;
  static final int MAX_KEY_BYTES = 50_000;

  private static final int INTS_PER_LEVEL = 3;
  private static final int UNIT_DIGITS = 4;
  private static final String ESCAPES = "\"\\/bfnrt";

  // Python writes the first three bare. The others are what Jackson takes too.
  private static final List<String> NON_FINITE =
      List.of("NaN", "Infinity", "-Infinity", "+Infinity", "-INF", "+INF");

  private final byte[] json;
  private final int limit;
  private final Tape tape;
  // For each open object or array: its token, and the size and closing bracket of the one around
  // it.
  private final int[] levels = new int[MAX_DEPTH * INTS_PER_LEVEL];
  private boolean sawEscape;

  /** The text is not JSON. A run may meet millions, so it has no stack trace. */
  static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int offset;
    final boolean isEncoding;

    Malformed(int offset, boolean isEncoding) {
      super(null, null, false, false);
      this.offset = offset;
      this.isEncoding = isEncoding;
    }
  }

  JsonScanner(byte[] json, int limit, Tape tape) {
    this.json = json;
    this.limit = limit;
    this.tape = tape;
  }

  /**
   * Adds the object that starts at an offset. Like the other steps, it returns where that ends. It
   * is a loop because the JIT gives up inlining in the depths of a recursion.
   */
  int object(int start) {
    int depth = 0;
    int size = 0;
    int closing = '}';
    for (int at = start; ; size++) {
      int first = byteAt(at);
      boolean hasMore;
      if (first == '{' || first == '[') {
        open(at, depth++, size, closing);
        size = 0;
        closing = first == '{' ? '}' : ']';
        at = skipSpace(at + 1);
        hasMore = byteAt(at) != closing;
      } else {
        at = skipSpace(scalar(first, at));
        hasMore = false;
      }
      if (!hasMore) {
        while (byteAt(at) == closing) {
          int outer = --depth * INTS_PER_LEVEL;
          tape.close(levels[outer], closing == '}' ? Tape.OBJECT : Tape.ARRAY, size);
          if (depth == 0) {
            return at + 1;
          }
          size = levels[outer + 1];
          closing = levels[outer + 2];
          at = skipSpace(at + 1);
        }
        at = skipSpace(expect(',', at));
      }
      if (closing == '}') {
        at = skipSpace(expect(':', skipSpace(key(at))));
      }
    }
  }

  /** The content of a string that the scanner has passed. */
  static byte[] unescape(byte[] json, int start, int length) {
    String escaped = new String(json, start, length, UTF_8);
    StringBuilder text = new StringBuilder(length);
    int done = 0;
    for (int slash; (slash = escaped.indexOf('\\', done)) >= 0; ) {
      char letter = escaped.charAt(slash + 1);
      text.append(escaped, done, slash);
      done = slash + (letter == 'u' ? 6 : 2);
      text.append(
          letter == 'u'
              ? (char) HexFormat.fromHexDigits(escaped, slash + 2, done)
              : "\"\\/\b\f\n\r\t".charAt(ESCAPES.indexOf(letter)));
    }
    text.append(escaped, done, escaped.length());
    String whole = text.toString();
    if (Utf8.canEncode(whole)) {
      return whole.getBytes(UTF_8);
    }
    // A logger that cuts a message to a length may cut a character in two.
    int[] points =
        text.codePoints()
            .map(c -> Character.getType(c) == Character.SURROGATE ? 0xfffd : c)
            .toArray();
    return new String(points, 0, points.length).getBytes(UTF_8);
  }

  private void open(int at, int depth, int outerSize, int outerClosing) {
    if (depth >= MAX_DEPTH) {
      throw new Malformed(at, false);
    }
    levels[depth * INTS_PER_LEVEL] = tape.open();
    levels[depth * INTS_PER_LEVEL + 1] = outerSize;
    levels[depth * INTS_PER_LEVEL + 2] = outerClosing;
  }

  private int key(int quote) {
    int start = expect('"', quote);
    int expected = tape.keys.findExpected(json, start, limit);
    if (expected == KeyTable.NOT_KEPT) {
      return unexpectedKey(start);
    }
    tape.add(Tape.STRING | Tape.KNOWN_KEY, expected, 0);
    return start + tape.keys.length(expected) + 1;
  }

  private int unexpectedKey(int start) {
    int length = closingQuote(start) - start;
    int known = sawEscape ? KeyTable.NOT_KEPT : tape.keys.find(json, start, length);
    if (known != KeyTable.NOT_KEPT) {
      tape.add(Tape.STRING | Tape.KNOWN_KEY, known, 0);
    } else if (length > MAX_KEY_BYTES) {
      throw new Malformed(start + length, false);
    } else {
      addString(start, length);
    }
    return start + length + 1;
  }

  private int scalar(int first, int at) {
    if (first == '"') {
      int end = closingQuote(at + 1);
      addString(at + 1, end - at - 1);
      return end + 1;
    }
    if (first <= '9') {
      return number(at);
    }
    return switch (first) {
      case 't' -> word("true", Tape.BOOLEAN, at);
      case 'f' -> word("false", Tape.BOOLEAN, at);
      case 'n' -> word("null", Tape.NULL, at);
      default -> nonFinite(at);
    };
  }

  private void addString(int start, int length) {
    tape.add(sawEscape ? Tape.STRING | Tape.JSON_ESCAPES : Tape.STRING, start, length);
  }

  private int closingQuote(int start) {
    sawEscape = false;
    for (int at = start; ; ) {
      long special = JsonText.specialBytes(Bytes.loadLong(json, at, limit));
      at += Long.numberOfTrailingZeros(special) >>> 3;
      if (special != 0) {
        if (byteAt(at) == '"') {
          return at;
        }
        at = afterSpecial(at);
      }
    }
  }

  /** Passes an escape, or a character that is not ASCII. */
  private int afterSpecial(int at) {
    if (byteAt(at) < 0) {
      int length = Utf8.characterLength(json, at, limit);
      if (length == Utf8.ILL_FORMED) {
        throw new Malformed(at, true);
      }
      return at + length;
    }
    sawEscape = true;
    int letter = expect('\\', at);
    if (ESCAPES.indexOf(byteAt(letter)) >= 0) {
      return letter + 1;
    }
    int end = expect('u', letter) + UNIT_DIGITS;
    int unit = codeUnit(end - UNIT_DIGITS);
    if (Character.isHighSurrogate((char) unit)
        && startsWith("\\u", end)
        && Character.isLowSurrogate((char) codeUnit(end + 2))) {
      return end + 2 + UNIT_DIGITS;
    }
    if (Character.isSurrogate((char) unit)) {
      tape.countHalfCharacter();
    }
    return end;
  }

  private int codeUnit(int digits) {
    int unit = 0;
    for (int at = digits; at < digits + UNIT_DIGITS; at++) {
      if (!HexFormat.isHexDigit(byteAt(at))) {
        throw new Malformed(at, false);
      }
      unit = unit << 4 | HexFormat.fromHexDigit(byteAt(at));
    }
    return unit;
  }

  private int number(int start) {
    int first = byteAt(start) == '-' ? start + 1 : start;
    int at = Numeral.digitsEnd(json, first, limit);
    if (at == first || (json[first] == '0' && at > first + 1)) {
      return nonFinite(start);
    }
    if (byteAt(at) == '.') {
      at = digits(at + 1);
    }
    if ((byteAt(at) | 0x20) == 'e') {
      at = digits(byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? at + 2 : at + 1);
    }
    tape.add(Tape.NUMBER, start, at - start);
    return at;
  }

  private int digits(int start) {
    int end = Numeral.digitsEnd(json, start, limit);
    if (end == start) {
      throw new Malformed(start, false);
    }
    return end;
  }

  private int nonFinite(int at) {
    for (String word : NON_FINITE) {
      if (startsWith(word, at)) {
        return word(word, Tape.NUMBER, at);
      }
    }
    throw new Malformed(at, false);
  }

  private int word(String word, int kind, int at) {
    if (!startsWith(word, at)) {
      throw new Malformed(at, false);
    }
    tape.add(kind, at, word.length());
    return at + word.length();
  }

  private boolean startsWith(String word, int at) {
    int difference = 0;
    for (int i = 0; i < word.length(); i++) {
      difference |= byteAt(at + i) ^ word.charAt(i);
    }
    return difference == 0;
  }

  private int expect(char wanted, int at) {
    if (byteAt(at) != wanted) {
      throw new Malformed(at, false);
    }
    return at + 1;
  }

  private int skipSpace(int at) {
    return byteAt(at) > ' ' ? at : JsonSyntax.skipSpace(json, at, limit);
  }

  /** Zero past the end, which no token has. */
  private int byteAt(int at) {
    return at < limit ? json[at] : 0;
  }
}
