package io.tulip.spark.rows;

import io.tulip.spark.vector.VectorColumn;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Maps: the size of the array of keys, that array, and the array of values. */
final class MapLayout extends UnsafeLayout {
  private final ArrayLayout keys;
  private final ArrayLayout values;
  private final Places afterKeys = new Places();

  MapLayout(MapType type) {
    keys = new ArrayLayout(type.keyType(), 0);
    values = new ArrayLayout(type.valueType(), 1);
  }

  @Override
  void load(ColumnVector vector, int count) {
    VectorColumn column = loadNulls(vector);
    keys.load(column, count);
    values.load(column, count);
    long[] sizes = sizesFor(count);
    for (int i = 0; i < count; i++) {
      sizes[i] = Long.BYTES + keys.sizes[i] + values.sizes[i];
    }
    zeroSizesOfNulls(count);
  }

  @Override
  void write(Places maps, int shift, byte[] out) {
    afterKeys.clear(maps.count);
    for (int i = 0; i < maps.count; i++) {
      long keyBytes = keys.sizes[maps.entries[i]];
      NativeOrder.putLong(out, maps.offsets[i] + shift, keyBytes);
      afterKeys.add(maps.entries[i], maps.offsets[i] + (int) keyBytes);
    }
    keys.write(maps, shift + Long.BYTES, out);
    values.write(afterKeys, shift + Long.BYTES, out);
  }
}
