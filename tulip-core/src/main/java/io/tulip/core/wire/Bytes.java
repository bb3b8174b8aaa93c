package io.tulip.core.wire;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Wide loads and stores on byte arrays, little-endian. */
@Internal
public final class Bytes {
  public static final byte[] EMPTY = new byte[0];

  /** A one in each byte of a word. */
  public static final long ONES = 0x0101010101010101L;

  public static final long HIGH_BITS = ONES << 7;

  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static long loadLong(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  /** With zeros for the bytes from a limit on, which need not be in the array. */
  public static long loadLong(byte[] bytes, int offset, int limit) {
    if (limit - offset >= Long.BYTES) {
      return loadLong(bytes, offset);
    }
    long word = 0;
    for (int at = limit - 1; at >= offset; at--) {
      word = word << Byte.SIZE | (bytes[at] & 0xff);
    }
    return word;
  }

  public static void storeLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  /** The top bit of each byte of a word that is this one. */
  public static long equalBytes(long word, int wanted) {
    long others = word ^ (ONES * wanted);
    return ~(((others & ~HIGH_BITS) + ~HIGH_BITS) | others) & HIGH_BITS;
  }

  /** Cheaper than {@link #equalBytes}, and right only up to the lowest bit that is set. */
  public static long firstEqualByte(long word, int wanted) {
    long others = word ^ (ONES * wanted);
    return (others - ONES) & ~others & HIGH_BITS;
  }

  /** The offset of the first byte that is this one, or the limit. */
  public static int indexOf(byte[] bytes, int from, int limit, int wanted) {
    for (int at = from; at < limit; at += Long.BYTES) {
      long found = firstEqualByte(loadLong(bytes, at, bytes.length), wanted);
      if (found != 0) {
        return Math.min(limit, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return limit;
  }

  public static int loadInt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static void storeInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  /**
   * The length to which an array grows so that appending stays linear. Not by doubling: arrays that
   * fill side by side would lie a power of two apart, and evict each other from the processor's
   * caches.
   */
  public static int grownLength(int length, long needed) {
    if (needed > MAX_ARRAY_LENGTH) {
      throw new TulipException("cannot hold " + needed + " values or bytes in one batch");
    }
    return (int) Math.min(Math.max(needed, length + (long) (length >> 1) + 8), MAX_ARRAY_LENGTH);
  }
}
