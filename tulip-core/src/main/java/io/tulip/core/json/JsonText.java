package io.tulip.core.json;

import static io.tulip.core.wire.Bytes.HIGH_BITS;
import static io.tulip.core.wire.Bytes.ONES;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tulip.core.text.ControlCharacters;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.WireBuffer;

/** JSON's strings, on bytes. */
public final class JsonText {
  private JsonText() {}

  /** The lowest bit set is in the first quote, backslash, control or non-ASCII byte. */
  public static long specialBytes(long word) {
    long quotes = (word ^ ONES * '"') - ONES;
    long backslashes = (word ^ ONES * '\\') - ONES;
    return (quotes | backslashes | (word - ONES * ' ') | word) & HIGH_BITS;
  }

  /**
   * Writes UTF-8 in quotes. Bytes that are not UTF-8 become U+FFFD.
   *
   * @param forTerminal whether to escape {@link ControlCharacters} too, which JSON lets stand
   */
  public static void quote(
      byte[] utf8, int start, int length, boolean forTerminal, WireBuffer out) {
    out.writeByte('"');
    if (isPlain(utf8, start, start + length)) {
      out.writeRaw(utf8, start, length);
    } else {
      String text = new String(utf8, start, length, UTF_8);
      String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(text));
      byte[] bytes = (forTerminal ? ControlCharacters.escape(escaped) : escaped).getBytes(UTF_8);
      out.writeRaw(bytes, 0, bytes.length);
    }
    out.writeByte('"');
  }

  /** Whether the text surely needs no escape, of either kind. */
  private static boolean isPlain(byte[] utf8, int start, int end) {
    for (int at = start; at < end; ) {
      long word = Bytes.loadLong(utf8, at, utf8.length);
      long special = specialBytes(word) | Bytes.firstEqualByte(word, 0x7f);
      at += Long.numberOfTrailingZeros(special) >>> 3;
      if (special != 0 && at < end) {
        // Unicode's other controls start with one of these.
        boolean mayControl = utf8[at] >= 0 || utf8[at] == (byte) 0xc2 || utf8[at] == (byte) 0xe2;
        int length = mayControl ? Utf8.ILL_FORMED : Utf8.characterLength(utf8, at, end);
        if (length == Utf8.ILL_FORMED) {
          return false;
        }
        at += length;
      }
    }
    return true;
  }
}
