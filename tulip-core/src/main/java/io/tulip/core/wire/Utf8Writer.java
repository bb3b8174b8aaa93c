package io.tulip.core.wire;

import io.tulip.core.Internal;

/** Writes a string with its length, straight into a buffer. The JDK's encoders would allocate. */
@Internal
public final class Utf8Writer {
  private static final int MAX_BYTES_PER_CHAR = 3;

  private Utf8Writer() {}

  /** Returns false for text that is not Unicode, which the JDK would write with a '?'. */
  public static boolean write(String text, WireBuffer out) {
    return writeShortAscii(text, out) || writeAny(text, out);
  }

  /** Codes and names of kinds fit one word with their length, and need no loop. */
  private static boolean writeShortAscii(String text, WireBuffer out) {
    int length = text.length();
    if (length == 0 || length >= Long.BYTES) {
      return false;
    }
    // Characters from both ends agree where they meet, so each branch covers several lengths.
    int seen;
    long chars;
    if (length < 4) {
      int a = text.charAt(0);
      int b = text.charAt(length >> 1);
      int z = text.charAt(length - 1);
      seen = a | b | z;
      chars = a | b << ((length >> 1) * Byte.SIZE) | z << ((length - 1) * Byte.SIZE);
    } else {
      int a = text.charAt(0);
      int b = text.charAt(1);
      int c = text.charAt(2);
      int d = text.charAt(3);
      int x = text.charAt(length - 3);
      int y = text.charAt(length - 2);
      int z = text.charAt(length - 1);
      seen = a | b | c | d | x | y | z;
      long tail = x | y << 8 | z << 16;
      chars = (a | b << 8 | c << 16 | d << 24) | tail << ((length - 3) * Byte.SIZE);
    }
    if (seen >= 0x80) {
      return false;
    }
    out.writeLowBytes(chars << Byte.SIZE | length, 1 + length);
    return true;
  }

  private static boolean writeAny(String text, WireBuffer out) {
    int start = out.size();
    out.writeVarint(text.length());
    int first = out.size();
    int done = isLatin1(text) ? writeAsciiPrefix(text, out) : 0;
    if (done == text.length()) {
      return true;
    }
    boolean isUnicode = writeBeyondAscii(text, done, out);
    // The length counted characters.
    out.replaceVarint(start, first, out.size() - first);
    return isUnicode;
  }

  /**
   * Free for a string that holds a byte a character: the JIT sees that the loop cannot end early.
   */
  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        return false;
      }
    }
    return true;
  }

  /** Returns how many characters of a Latin-1 text it wrote. */
  @SuppressWarnings("deprecation") // It drops each character's high byte, and these have none.
  private static int writeAsciiPrefix(String text, WireBuffer out) {
    int length = text.length();
    out.reserve(length + Long.BYTES);
    byte[] bytes = out.array();
    int at = out.size();
    text.getBytes(0, length, bytes, at);
    int ascii = 0;
    long high;
    while ((high = Bytes.loadLong(bytes, at + ascii) & Bytes.HIGH_BITS) == 0
        && ascii + Long.BYTES < length) {
      ascii += Long.BYTES;
    }
    ascii = Math.min(length, ascii + (Long.numberOfTrailingZeros(high) >>> 3));
    out.resize(at + ascii);
    return ascii;
  }

  private static boolean writeBeyondAscii(String text, int from, WireBuffer out) {
    for (int i = from; i < text.length(); ) {
      // In pieces, so that a long text does not reserve three times its size.
      int end = Math.min(text.length(), i + 1024);
      out.reserve((end - i + 1) * MAX_BYTES_PER_CHAR);
      byte[] bytes = out.array();
      int at = out.size();
      for (; i < end; i++) {
        int point = text.charAt(i);
        if (point < 0x80) {
          bytes[at++] = (byte) point;
          continue;
        }
        if (Character.isSurrogate((char) point)) {
          point = text.codePointAt(i++);
          if (Character.isBmpCodePoint(point)) {
            return false;
          }
        }
        int more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        bytes[at++] = (byte) ((0xff80 >> more) | (point >> (6 * more)));
        while (more-- > 0) {
          bytes[at++] = (byte) (0x80 | ((point >> (6 * more)) & 0x3f));
        }
      }
      out.resize(at);
    }
    return true;
  }
}
