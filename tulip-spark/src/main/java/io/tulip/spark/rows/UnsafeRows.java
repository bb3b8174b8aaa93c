package io.tulip.spark.rows;

import static java.util.Objects.requireNonNull;

import io.tulip.core.wire.Bytes;
import io.tulip.spark.vector.VectorColumn;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are byte for byte as Spark would make them. It fills many rows at once, a column at a
 * time, and so never asks a value for its type, and spends little on a NULL. It is public for
 * generated code.
 */
public final class UnsafeRows implements BatchRows {
  // The rows that are being filled stay in a processor's cache.
  private static final int RUN_BYTES = 32 << 10;

  private final Places run = new Places();
  private byte[] bytes = Bytes.EMPTY;
  private @Nullable StructLayout layout;
  private UnsafeRow row = new UnsafeRow(0);
  private int count;

  // The first of the batch's rows that the bytes hold.
  private int runStart;

  @Override
  public void load(ColumnarBatch batch) {
    if (layout == null) {
      UnsafeLayout[] columns = new UnsafeLayout[batch.numCols()];
      Arrays.setAll(columns, i -> layoutOf(batch.column(i)));
      layout = new StructLayout(columns);
      row = new UnsafeRow(columns.length);
    }
    count = batch.numRows();
    layout.loadFields(batch::column, count);
    runStart = 0;
    run.clear(count);
  }

  @Override
  public UnsafeRow get(int index) {
    if (index >= runStart + run.count) {
      fillRun(index);
    }
    int start = run.offsets[index - runStart];
    int size = (int) requireNonNull(layout).sizes[index];
    row.pointTo(bytes, (long) Platform.BYTE_ARRAY_OFFSET + start, size);
    return row;
  }

  private static UnsafeLayout layoutOf(ColumnVector column) {
    return column instanceof VectorColumn
        ? UnsafeLayout.of(column.dataType())
        : new ConstantLayout(column.dataType());
  }

  private void fillRun(int first) {
    StructLayout rows = requireNonNull(layout);
    runStart = first;
    run.clear(count - first);
    long size = 0;
    for (int index = first; index < count && size < RUN_BYTES; index++) {
      run.add(index, (int) size);
      size += rows.sizes[index];
    }
    if (size > bytes.length) {
      bytes = new byte[Bytes.grownLength(bytes.length, size)];
    }
    Arrays.fill(bytes, 0, (int) size, (byte) 0);
    rows.write(run, 0, bytes);
  }
}
