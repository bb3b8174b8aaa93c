package io.tulip.spark.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in an array, in the processor's byte order. A ByteBuffer is not reliably inlined. */
final class NativeOrder {
  private static final VarHandle LONGS = view(long[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle SHORTS = view(short[].class);

  private NativeOrder() {}

  static void putLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  static void putInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  static void putShort(byte[] bytes, int offset, short value) {
    SHORTS.set(bytes, offset, value);
  }

  /** In the words that start at an offset. */
  static void setBit(byte[] bytes, int offset, int bit) {
    int word = offset + bit / Long.SIZE * Long.BYTES;
    putLong(bytes, word, (long) LONGS.get(bytes, word) | 1L << bit);
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.nativeOrder());
  }
}
