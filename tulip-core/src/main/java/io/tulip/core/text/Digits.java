package io.tulip.core.text;

import io.tulip.core.wire.Bytes;

/** Reads the digits that eight bytes of text start with, all at once. */
final class Digits {
  private Digits() {}

  static int count(long word) {
    long values = word ^ (Bytes.ONES * '0');
    long others = (values | (values + Bytes.ONES * (0x80 - 10))) & Bytes.HIGH_BITS;
    return Long.numberOfTrailingZeros(others) >>> 3;
  }

  /** For a count from 1 to 8. */
  static long value(long word, int count) {
    long digits = (word ^ (Bytes.ONES * '0')) << -(count * Byte.SIZE);
    long pairs = (digits * (10 << 8 | 1)) >>> 8 & 0x00ff00ff00ff00ffL;
    long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000ffff0000ffffL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }
}
