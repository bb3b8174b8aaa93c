package io.tulip.logger.form;

import io.tulip.core.wire.WireBuffer;

/** Writes a string with its length, straight into a buffer. */
final class Utf8 {
  private Utf8() {}

  /** Returns false for text that is not Unicode, which the JDK would write with a '?'. */
  static boolean write(String text, WireBuffer out) {
    int start = out.size();
    int length = text.length();
    out.writeVarint(length);
    out.reserve(length);
    byte[] bytes = out.array();
    int at = out.size();
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      seen |= c;
      bytes[at + i] = (byte) c;
    }
    if (seen < 0x80) {
      out.resize(at + length);
      return true;
    }
    out.resize(start);
    return writeBeyondAscii(text, out);
  }

  private static boolean writeBeyondAscii(String text, WireBuffer out) {
    long length = 0;
    for (int i = 0, point; i < text.length(); i += Character.charCount(point)) {
      point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        return false;
      }
      length += 1 + continuations(point);
    }
    out.writeVarint(length);
    for (int i = 0, point; i < text.length(); i += Character.charCount(point)) {
      point = text.codePointAt(i);
      int more = continuations(point);
      out.writeByte(more == 0 ? point : (0xff80 >> more) | (point >> (6 * more)));
      while (more-- > 0) {
        out.writeByte(0x80 | ((point >> (6 * more)) & 0x3f));
      }
    }
    return true;
  }

  private static int continuations(int point) {
    return point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  }
}
