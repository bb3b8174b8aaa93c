package io.tulip.spark.table;

import io.tulip.core.wire.ValueWriter;
import io.tulip.tables.job.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * Sends rows to the files of their partitions, in runs. A row for each file in turn would find none
 * of that file's columns in the processor's cache.
 */
final class PartitionedRows {
  private static final int BUFFER_BYTES = 2 << 20;

  private final RowPlan plan;
  private final TaskFiles files;
  private final ValueWriter<InternalRow> encoder;
  private final UnsafeProjection key;
  private final Map<UnsafeRow, Run> runs = new HashMap<>();
  private final List<Run> waiting = new ArrayList<>();
  private byte[] buffer = {};
  private int used;
  private int width;

  /** One partition's rows in the buffer, each as its start and its length. */
  private static final class Run {
    final TaskFiles.Output output;
    int[] rows = new int[16];
    int size;

    Run(TaskFiles.Output output) {
      this.output = output;
    }
  }

  PartitionedRows(
      RowPlan plan, UnsafeProjection key, TaskFiles files, ValueWriter<InternalRow> encoder) {
    this.plan = plan;
    this.key = key;
    this.files = files;
    this.encoder = encoder;
  }

  void add(InternalRow row) throws IOException {
    Run run = runOf(key.apply(row));
    if (runs.size() == 1
        || !(row instanceof UnsafeRow bytes)
        || bytes.getSizeInBytes() > BUFFER_BYTES) {
      flush();
      run.output.write(row, encoder);
      return;
    }
    int length = bytes.getSizeInBytes();
    if (used + length > buffer.length) {
      flush();
      buffer = buffer.length == 0 ? new byte[BUFFER_BYTES] : buffer;
    }
    if (run.size == 0) {
      waiting.add(run);
    } else if (run.size == run.rows.length) {
      run.rows = Arrays.copyOf(run.rows, 2 * run.size);
    }
    bytes.writeToMemory(buffer, Platform.BYTE_ARRAY_OFFSET + used);
    run.rows[run.size++] = used;
    run.rows[run.size++] = length;
    used += length;
    width = bytes.numFields();
  }

  void flush() throws IOException {
    if (waiting.isEmpty()) {
      return;
    }
    UnsafeRow row = new UnsafeRow(width);
    for (Run run : waiting) {
      for (int i = 0; i < run.size; i += 2) {
        row.pointTo(buffer, Platform.BYTE_ARRAY_OFFSET + run.rows[i], run.rows[i + 1]);
        run.output.write(row, encoder);
      }
      run.size = 0;
    }
    waiting.clear();
    used = 0;
  }

  private Run runOf(UnsafeRow partition) {
    Run run = runs.get(partition);
    if (run == null) {
      run = new Run(files.of(plan.partitionOf(partition)));
      runs.put(partition.copy(), run);
    }
    return run;
  }
}
