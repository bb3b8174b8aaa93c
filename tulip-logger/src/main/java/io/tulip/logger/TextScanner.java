package io.tulip.logger;

import io.tulip.core.TulipException;
import io.tulip.core.sink.Slot;
import java.util.HexFormat;

/** The tokens of a row's text form. */
final class TextScanner {
  private static final String SYMBOLS = "{}[],:\"#";

  private final String text;
  private int position;

  TextScanner(String text) {
    this.text = text;
  }

  boolean accept(String token) {
    skipBlanks();
    boolean found = text.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }

  /** As {@link #accept}, unless the word is only the start of a longer one. */
  boolean acceptWord(String word) {
    skipBlanks();
    return !isPlainAt(position + word.length()) && accept(word);
  }

  void expect(String token, Slot where) {
    if (!accept(token)) {
      throw error(where, "expected " + token);
    }
  }

  void expectEnd(Slot where) {
    skipBlanks();
    if (position < text.length()) {
      throw error(where, "text follows its end");
    }
  }

  /** A run of plain characters, or a string without its quotes and escapes. */
  String word(Slot where) {
    if (accept("\"")) {
      return restOfString(where);
    }
    int start = position;
    while (isPlainAt(position)) {
      position++;
    }
    if (position == start) {
      throw error(where, "expected a name or a value");
    }
    return text.substring(start, position);
  }

  String restOfString(Slot where) {
    StringBuilder value = new StringBuilder();
    for (char c; (c = next(where)) != '"'; ) {
      value.append(c == '\\' ? escaped(where) : c);
    }
    return value.toString();
  }

  TulipException error(Slot where, String problem) {
    return new TulipException(
        "cannot parse %s at character %d: %s".formatted(where, position + 1, problem));
  }

  private char escaped(Slot where) {
    char c = next(where);
    return switch (c) {
      case '"', '\\' -> c;
      case 'n' -> '\n';
      case 't' -> '\t';
      case 'u' ->
          (char)
              (hexDigit(where) << 12
                  | hexDigit(where) << 8
                  | hexDigit(where) << 4
                  | hexDigit(where));
      default -> throw error(where, "\\" + c + " is no escape");
    };
  }

  private int hexDigit(Slot where) {
    char c = next(where);
    if (!HexFormat.isHexDigit(c)) {
      throw error(where, "expected a hexadecimal digit");
    }
    return HexFormat.fromHexDigit(c);
  }

  private char next(Slot where) {
    if (position == text.length()) {
      throw error(where, "a string is never closed");
    }
    return text.charAt(position++);
  }

  private boolean isPlainAt(int at) {
    return at < text.length()
        && !Character.isWhitespace(text.charAt(at))
        && SYMBOLS.indexOf(text.charAt(at)) < 0;
  }

  private void skipBlanks() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }
}
