package io.tulip.spark.rows;

import static java.util.Objects.requireNonNull;

import io.tulip.spark.vector.VectorColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Values of up to eight bytes. */
final class InlineLayout extends UnsafeLayout {
  private final int width;
  private final boolean isFloat;
  private @Nullable VectorColumn loaded;

  InlineLayout(DataType type) {
    super(type);
    width = type.defaultSize();
    isFloat = type instanceof FloatType;
  }

  @Override
  void load(ColumnVector vector, int count) {
    loaded = loadNulls(vector);
  }

  @Override
  void write(Places places, int shift, byte[] out) {
    VectorColumn column = requireNonNull(loaded);
    int[] entries = places.entries;
    int[] offsets = places.offsets;
    int count = places.count;
    if (width == Long.BYTES) {
      // A vector holds a double as its bits, and a decimal as its digits.
      for (int i = 0; i < count; i++) {
        NativeOrder.putLong(out, offsets[i] + shift, column.getLong(entries[i]));
      }
    } else if (isFloat) {
      for (int i = 0; i < count; i++) {
        NativeOrder.putInt(
            out, offsets[i] + shift, Float.floatToRawIntBits(column.getFloat(entries[i])));
      }
    } else if (width == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        NativeOrder.putInt(out, offsets[i] + shift, column.getInt(entries[i]));
      }
    } else if (width == Short.BYTES) {
      for (int i = 0; i < count; i++) {
        NativeOrder.putShort(out, offsets[i] + shift, column.getShort(entries[i]));
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[offsets[i] + shift] = column.getByte(entries[i]);
      }
    }
  }
}
