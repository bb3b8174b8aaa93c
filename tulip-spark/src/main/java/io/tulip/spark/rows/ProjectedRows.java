package io.tulip.spark.rows;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Rows that Spark's own code makes, for where {@link Internals} rules out {@link UnsafeRows}. */
public final class ProjectedRows implements BatchRows {
  private @Nullable UnsafeProjection projection;
  private @Nullable ColumnarBatch batch;

  @Override
  public void load(ColumnarBatch batch) {
    if (projection == null) {
      DataType[] types = new DataType[batch.numCols()];
      // Spark looks for a NULL only where the type admits one, and a file may have one anywhere.
      Arrays.setAll(types, i -> batch.column(i).dataType().asNullable());
      projection = UnsafeProjection.create(types);
    }
    this.batch = batch;
  }

  @Override
  public UnsafeRow get(int index) {
    return requireNonNull(projection).apply(requireNonNull(batch).getRow(index));
  }
}
