package io.tulip.spark.rows;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Bytes;
import io.tulip.spark.vector.VectorColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Strings, binaries and wide decimals. */
final class BytesLayout extends UnsafeLayout {
  private long[] slices = {};
  private byte[] bytes = Bytes.EMPTY;

  BytesLayout(DataType type) {
    super(type);
  }

  @Override
  void load(ColumnVector vector, int count) {
    VectorColumn column = loadNulls(vector);
    slices = column.values();
    bytes = column.bytes();
    long[] sizes = sizesFor(count);
    // A NULL's slice is empty.
    for (int i = 0; i < count; i++) {
      sizes[i] = isWideDecimal ? significantBytes(slices[i]) : ScalarVector.length(slices[i]);
    }
  }

  /** Spark compares structs by their bytes, so equal numbers must not differ in leading ones. */
  private int significantBytes(long slice) {
    int first = ScalarVector.start(slice);
    int end = first + ScalarVector.length(slice);
    while (first + 1 < end && bytes[first] == bytes[first + 1] >> 7) {
      first++;
    }
    return end - first;
  }

  @Override
  void write(Places places, int shift, byte[] out) {
    for (int i = 0; i < places.count; i++) {
      long slice = slices[places.entries[i]];
      int size = (int) sizes[places.entries[i]];
      int start = ScalarVector.start(slice) + ScalarVector.length(slice) - size;
      int offset = places.offsets[i] + shift;
      if (size > 0 && size <= Long.BYTES && start <= bytes.length - Long.BYTES) {
        // Quicker than calling arraycopy.
        long word = Bytes.loadLong(bytes, start);
        Bytes.storeLong(out, offset, word & (-1L >>> -(size * Byte.SIZE)));
      } else {
        System.arraycopy(bytes, start, out, offset, size);
      }
    }
  }
}
