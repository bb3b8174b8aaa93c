package io.tulip.spark.scan;

import io.tulip.spark.rows.BatchRows;
import io.tulip.spark.vector.Batches;
import java.io.IOException;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * {@link Batches} as a Hadoop reader. Spark makes an iterator of that which suits its own Scala,
 * and closes it however the task ends.
 */
abstract class SplitReader<T> extends RecordReader<Void, T> {
  private final Batches batches;
  private @Nullable T current;

  private SplitReader(Batches batches) {
    this.batches = batches;
  }

  /** Null at the end. */
  abstract @Nullable T next(Batches from) throws IOException;

  @Override
  public final void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public final boolean nextKeyValue() throws IOException {
    current = next(batches);
    return current != null;
  }

  @Override
  public final @Nullable Void getCurrentKey() {
    return null;
  }

  @Override
  public final @Nullable T getCurrentValue() {
    return current;
  }

  /** Spark measures progress in tasks, and never asks. */
  @Override
  public final float getProgress() {
    return 0;
  }

  @Override
  public final void close() throws IOException {
    batches.close();
  }

  static final class OfBatches extends SplitReader<ColumnarBatch> {
    OfBatches(Batches batches) {
      super(batches);
    }

    @Override
    @Nullable ColumnarBatch next(Batches from) throws IOException {
      return from.next();
    }
  }

  /** Spark's operators take a scan's rows for unsafe ones without checking. */
  static final class OfRows extends SplitReader<InternalRow> {
    private final BatchRows rows;
    private int next;
    private int count;

    OfRows(Batches batches, BatchRows rows) {
      super(batches);
      this.rows = rows;
    }

    @Override
    @Nullable InternalRow next(Batches from) throws IOException {
      if (next == count) {
        ColumnarBatch batch = from.next();
        if (batch == null) {
          return null;
        }
        rows.load(batch);
        next = 0;
        count = batch.numRows();
      }
      return rows.get(next++);
    }
  }
}
