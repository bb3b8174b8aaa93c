package io.tulip.core.text;

import io.tulip.core.wire.Bytes;

/** Questions about bytes that are, or should be, UTF-8. */
public final class Utf8 {
  public static final int ILL_FORMED = -1;

  private Utf8() {}

  /** Counts the code points, as Hive does for char and varchar. */
  public static int characterCount(byte[] utf8, int start, int length) {
    int count = 0;
    for (int i = start; i < start + length; i++) {
      count += (utf8[i] & 0xc0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  /** The length without trailing spaces. */
  public static int unpaddedLength(byte[] utf8, int start, int length) {
    while (length > 0 && utf8[start + length - 1] == ' ') {
      length--;
    }
    return length;
  }

  /** False for overlong forms and surrogates, too. */
  public static boolean isWellFormed(byte[] bytes, int start, int end) {
    for (int at = start, length; at < end; at += length) {
      if (at <= end - Long.BYTES && (Bytes.loadLong(bytes, at) & Bytes.HIGH_BITS) == 0) {
        length = Long.BYTES;
      } else if ((length = bytes[at] >= 0 ? 1 : characterLength(bytes, at, end)) == ILL_FORMED) {
        return false;
      }
    }
    return true;
  }

  /** The bytes in a character that is not ASCII, or {@link #ILL_FORMED}. */
  public static int characterLength(byte[] bytes, int at, int limit) {
    int lead = bytes[at] & 0xff;
    int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || at + length > limit) {
      return ILL_FORMED;
    }
    // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
    int second = bytes[at + 1] & 0xff;
    boolean wellFormed =
        second >= (lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80)
            && second <= (lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf)
            && (length < 3 || (bytes[at + 2] & 0xc0) == 0x80)
            && (length < 4 || (bytes[at + 3] & 0xc0) == 0x80);
    return wellFormed ? length : ILL_FORMED;
  }

  /** False if it holds half of a surrogate pair, which Java would write as a question mark. */
  public static boolean canEncode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        return false;
      }
    }
    return true;
  }
}
