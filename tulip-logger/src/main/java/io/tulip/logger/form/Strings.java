package io.tulip.logger.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.wire.Bytes;

/**
 * Decodes UTF-8, and remembers recent strings of under eight bytes. In a log those are codes and
 * names of kinds, which repeat, and finding one again costs less than making it.
 */
final class Strings {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final long[] keys;
  private final String[] values;

  /** The capacity is a power of two. */
  Strings(int capacity) {
    keys = new long[capacity];
    values = new String[capacity];
  }

  String decode(byte[] bytes, int start, int length) {
    if (length >= Long.BYTES || bytes.length - start < Long.BYTES) {
      return new String(bytes, start, length, UTF_8);
    }
    // A bit above the bytes marks their length, and keeps every key apart from an unused 0.
    long mark = 1L << (length * Byte.SIZE);
    long key = mark | (Bytes.loadLong(bytes, start) & (mark - 1));
    int slot = (int) ((key * GOLDEN_RATIO) >>> 48) & (keys.length - 1);
    if (keys[slot] != key) {
      values[slot] = new String(bytes, start, length, UTF_8);
      keys[slot] = key;
    }
    return values[slot];
  }
}
