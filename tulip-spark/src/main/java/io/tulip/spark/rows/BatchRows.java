package io.tulip.spark.rows;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A scan's batches as the rows that Spark shuffles, caches and writes. */
public interface BatchRows {
  /** Moves to a batch, which has the same types as any before it. */
  void load(ColumnarBatch batch);

  /** Rows are asked for in order, and each holds until the next. */
  UnsafeRow get(int index);
}
