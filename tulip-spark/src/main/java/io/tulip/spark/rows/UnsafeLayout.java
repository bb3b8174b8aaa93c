package io.tulip.spark.rows;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.wire.Bytes;
import io.tulip.spark.types.SparkTypes;
import io.tulip.spark.vector.VectorColumn;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * Writes one vector's values in Spark's unsafe format. There a struct or an array has a bit for
 * each NULL, then a slot for each value, and then the bodies of the values that fit no slot. The
 * slot of such a value has its body's offset and size.
 */
abstract class UnsafeLayout {
  private static final int WIDE_DECIMAL_BYTES = 16;

  /** Whether a value lies in its slot, and has no body. */
  final boolean isInline;

  /** A struct has room for such a field even if it is NULL, so that Spark can set it in place. */
  final boolean isWideDecimal;

  /** For each entry that has been loaded, the size of its body; 0 for a NULL. Unused if inline. */
  long[] sizes = {};

  boolean mayHaveNulls;

  /** Meaningful only while {@link #mayHaveNulls}. */
  boolean[] nulls = {};

  /** For nested values. */
  UnsafeLayout() {
    isInline = false;
    isWideDecimal = false;
  }

  UnsafeLayout(DataType type) {
    isInline = UnsafeRow.isFixedLength(type);
    isWideDecimal =
        type instanceof DecimalType decimal && decimal.precision() > DecimalDomain.MAX_LONG_DIGITS;
  }

  static UnsafeLayout of(DataType type) {
    if (type instanceof StructType struct) {
      return new StructLayout(
          SparkTypes.fields(struct).stream()
              .map(field -> of(field.dataType()))
              .toArray(UnsafeLayout[]::new));
    }
    if (type instanceof ArrayType array) {
      return new ArrayLayout(array.elementType(), 0);
    }
    if (type instanceof MapType map) {
      return new MapLayout(map);
    }
    return UnsafeRow.isFixedLength(type) ? new InlineLayout(type) : new BytesLayout(type);
  }

  /** Takes the first entries of a batch's vector, and works out their {@link #sizes}. */
  abstract void load(ColumnVector vector, int count);

  /**
   * Writes each value's body or, if it is inline, its slot.
   *
   * @param places none of them twice in a batch, and none NULL but for a wide decimal
   * @param shift is added to each offset
   * @param out holds zeros wherever nothing has been written
   */
  abstract void write(Places places, int shift, byte[] out);

  final long roomInStruct(int entry) {
    return isWideDecimal ? WIDE_DECIMAL_BYTES : padded(sizes[entry]);
  }

  final VectorColumn loadNulls(ColumnVector vector) {
    VectorColumn column = (VectorColumn) vector;
    mayHaveNulls = column.mayHaveNulls();
    nulls = column.nulls();
    return column;
  }

  final void zeroSizesOfNulls(int count) {
    for (int i = 0; mayHaveNulls && i < count; i++) {
      sizes[i] &= (nulls[i] ? 1 : 0) - 1;
    }
  }

  final long[] sizesFor(int count) {
    if (sizes.length < count) {
      sizes = new long[Bytes.grownLength(sizes.length, count)];
    }
    return sizes;
  }

  /** To whole words. */
  static long padded(long size) {
    return (size + Long.BYTES - 1) & -Long.BYTES;
  }

  static int nullBytes(int slots) {
    return UnsafeRow.calculateBitSetWidthInBytes(slots);
  }

  static long reference(int offset, long size) {
    return (long) offset << 32 | size;
  }
}
