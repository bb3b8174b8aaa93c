package io.tulip.trino.block;

import io.trino.spi.block.Block;
import io.trino.spi.block.ByteArrayBlock;
import io.trino.spi.block.Int128ArrayBlock;
import io.trino.spi.block.IntArrayBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.ShortArrayBlock;
import io.trino.spi.type.FixedWidthType;
import io.trino.spi.type.RealType;
import io.trino.spi.type.Type;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import java.util.Arrays;

/** Booleans, numbers and dates. */
final class NumberBlocks {
  private NumberBlocks() {}

  static BlockMaker of(Type type) {
    if (type instanceof RealType) {
      return NumberBlocks::floats;
    }
    return switch (((FixedWidthType) type).getFixedSize()) {
      case Byte.BYTES -> NumberBlocks::bytes;
      case Short.BYTES -> NumberBlocks::shorts;
      case Integer.BYTES -> NumberBlocks::ints;
      case Long.BYTES -> NumberBlocks::longs;
      default -> NumberBlocks::wideDecimals;
    };
  }

  static Block longs(Vector vector) {
    return new LongArrayBlock(
        vector.size, Validity.of(vector), Arrays.copyOf(valuesOf(vector), vector.size));
  }

  static long[] valuesOf(Vector vector) {
    return ((ScalarVector) vector).values;
  }

  private static Block bytes(Vector vector) {
    long[] values = valuesOf(vector);
    byte[] narrow = new byte[vector.size];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (byte) values[i];
    }
    return new ByteArrayBlock(vector.size, Validity.of(vector), narrow);
  }

  private static Block shorts(Vector vector) {
    long[] values = valuesOf(vector);
    short[] narrow = new short[vector.size];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (short) values[i];
    }
    return new ShortArrayBlock(vector.size, Validity.of(vector), narrow);
  }

  private static Block ints(Vector vector) {
    long[] values = valuesOf(vector);
    int[] narrow = new int[vector.size];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (int) values[i];
    }
    return new IntArrayBlock(vector.size, Validity.of(vector), narrow);
  }

  private static Block floats(Vector vector) {
    long[] values = valuesOf(vector);
    int[] narrow = new int[vector.size];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = Float.floatToIntBits((float) Double.longBitsToDouble(values[i]));
    }
    return new IntArrayBlock(vector.size, Validity.of(vector), narrow);
  }

  /** They are stored as big-endian bytes, as few as hold them. A NULL has none. */
  private static Block wideDecimals(Vector vector) {
    ScalarVector stored = (ScalarVector) vector;
    long[] halves = new long[2 * vector.size];
    for (int i = 0; i < vector.size; i++) {
      int start = stored.startAt(i);
      int end = start + stored.lengthAt(i);
      long high = start < end && stored.bytes[start] < 0 ? -1 : 0;
      long low = high;
      for (int at = start; at < end; at++) {
        high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
        low = low << Byte.SIZE | Byte.toUnsignedLong(stored.bytes[at]);
      }
      halves[2 * i] = high;
      halves[2 * i + 1] = low;
    }
    return new Int128ArrayBlock(vector.size, Validity.of(vector), halves);
  }
}
