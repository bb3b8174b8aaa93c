package io.tulip.core.encoding;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the distinct values of a run, and gives up early on one that hardly repeats. */
final class Dictionary {
  private static final int FIRST_CHECK = 4096;
  // Only crafted values collide this often; they must not make writing quadratic.
  private static final int MAX_PROBES = 64;
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  /** The distinct values in order of first appearance. */
  long[] entries = {};

  /** For each value, its index in {@link #entries}. */
  long[] codes = {};

  int size;

  // An entry's index plus one, or 0 for a free slot.
  private int[] table = {};
  private long[] keys = {};

  /**
   * Returns false if there are more than {@code maxSize} distinct values.
   *
   * @param bytes what the values are slices of, with 8 spare bytes at the end; null for numbers
   */
  boolean build(long[] values, int count, byte @Nullable [] bytes, int maxSize) {
    int bits = 33 - Integer.numberOfLeadingZeros(maxSize);
    prepare(count, maxSize, 1 << bits);
    int mask = (1 << bits) - 1;
    for (int i = 0; i < count; i++) {
      if (i == FIRST_CHECK && size > FIRST_CHECK * 19 / 20) {
        return false;
      }
      long value = values[i];
      long key = bytes == null ? value : key(bytes, value);
      int slot = (int) ((key * GOLDEN) >>> (Long.SIZE - bits));
      int code;
      for (int probes = 0; ; probes++, slot = (slot + 1) & mask) {
        code = table[slot] - 1;
        if (code < 0
            || (keys[code] == key && (bytes == null || same(bytes, value, entries[code])))) {
          break;
        }
        if (probes == MAX_PROBES) {
          return false;
        }
      }
      if (code < 0) {
        if (size == maxSize) {
          return false;
        }
        code = size++;
        table[slot] = size;
        keys[code] = key;
        entries[code] = value;
      }
      codes[i] = code;
    }
    return true;
  }

  private void prepare(int count, int maxSize, int slots) {
    if (codes.length < count) {
      codes = new long[count];
    }
    if (entries.length < maxSize) {
      entries = new long[maxSize];
      keys = new long[maxSize];
    }
    if (table.length < slots) {
      table = new int[slots];
    } else {
      Arrays.fill(table, 0, slots, 0);
    }
    size = 0;
  }

  /** A hash, which for fewer than 8 bytes is the bytes themselves. */
  private static long key(byte[] bytes, long slice) {
    int at = ScalarVector.start(slice);
    int length = ScalarVector.length(slice);
    if (length < Long.BYTES) {
      return (Bytes.loadLong(bytes, at) & ~(-1L << (length * Byte.SIZE))) | (long) length << 56;
    }
    long hash = length;
    int last = at + length - Long.BYTES;
    for (; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Bytes.loadLong(bytes, at)) * GOLDEN, 29);
    }
    hash = (hash ^ Bytes.loadLong(bytes, last)) * GOLDEN;
    return hash ^ hash >>> 32;
  }

  /** Compares two slices whose keys are equal. */
  private static boolean same(byte[] bytes, long left, long right) {
    int length = ScalarVector.length(left);
    if (length != ScalarVector.length(right)) {
      return false;
    }
    if (length < Long.BYTES) {
      return true;
    }
    int a = ScalarVector.start(left);
    int b = ScalarVector.start(right);
    int last = length - Long.BYTES;
    long difference = Bytes.loadLong(bytes, a + last) ^ Bytes.loadLong(bytes, b + last);
    for (int i = 0; i < last; i += Long.BYTES) {
      difference |= Bytes.loadLong(bytes, a + i) ^ Bytes.loadLong(bytes, b + i);
    }
    return difference == 0;
  }
}
