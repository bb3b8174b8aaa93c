package io.tulip.spark.rows;

import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatchRow;

/** A partition's value or a file's metadata, of any type. Spark writes it once, to be copied. */
final class ConstantLayout extends UnsafeLayout {
  private final UnsafeProjection alone;
  private byte[] value = Bytes.EMPTY;

  ConstantLayout(DataType type) {
    super(type);
    alone = UnsafeProjection.create(new DataType[] {type});
  }

  @Override
  void load(ColumnVector vector, int count) {
    UnsafeRow row = alone.apply(new ColumnarBatchRow(new ColumnVector[] {vector}));
    mayHaveNulls = row.isNullAt(0);
    if (mayHaveNulls) {
      nulls = new boolean[count];
      Arrays.fill(nulls, true);
      value = Bytes.EMPTY;
    } else if (isInline) {
      value = Arrays.copyOfRange(row.getBytes(), nullBytes(1), row.getSizeInBytes());
    } else {
      value = row.getBinary(0);
    }
    Arrays.fill(sizesFor(count), 0, count, value.length);
  }

  @Override
  void write(Places places, int shift, byte[] out) {
    for (int i = 0; i < places.count; i++) {
      System.arraycopy(value, 0, out, places.offsets[i] + shift, value.length);
    }
  }
}
