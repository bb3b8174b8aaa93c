package io.tulip.spark.vector;

import io.tulip.core.file.BlockEntry;
import io.tulip.core.file.Scan;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.View;
import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The batches of one split. Each holds until the next is asked for. */
public final class Batches implements Closeable {
  private final Scan scan;
  private final View view;
  private final BatchColumns columns;
  private final boolean onlyCounts;
  private long uncounted;

  /** Takes over the file. */
  public Batches(TulipFile file, Scan.Request request, View view, BatchColumns columns) {
    this.view = view;
    this.columns = columns;
    scan = new Scan(file, request);
    // A count must leave out the damaged blocks that other queries skip, so it has to read them.
    onlyCounts = columns.readsNothing() && !request.skipCorrupt();
    uncounted = file.blocks().stream().filter(request::owns).mapToLong(BlockEntry::rows).sum();
  }

  /** Null at the end. */
  public @Nullable ColumnarBatch next() throws IOException {
    // Also for a count: a file from another schema must not add to it.
    scan.bind(view);
    if (onlyCounts) {
      int rows = (int) Math.min(uncounted, Scan.BATCH_ROWS);
      uncounted -= rows;
      return rows == 0 ? null : columns.ofSize(rows);
    }
    return scan.next() == 0 ? null : columns.over(scan.batch());
  }

  @Override
  public void close() throws IOException {
    scan.close();
  }
}
