package io.tulip.trino.scan;

import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.metrics.Metrics;
import io.tulip.core.TulipException;
import io.tulip.core.file.Scan;
import io.tulip.core.vector.StructVector;
import io.tulip.trino.storage.FileInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The batches of a scan, as pages. */
final class TulipPageSource implements ConnectorPageSource {
  private final Scan scan;
  private final FileInput input;
  private final List<PageColumn> columns;
  private final SkipMetrics skipped;
  private final MemoryContext memory;

  // The one page whose columns can still be decoded.
  private @Nullable LazyPage current;
  private boolean isFinished;

  TulipPageSource(
      Scan scan,
      FileInput input,
      List<PageColumn> columns,
      SkipMetrics skipped,
      MemoryContext memory) {
    this.scan = scan;
    this.input = input;
    this.columns = columns;
    this.skipped = skipped;
    this.memory = memory;
  }

  @Override
  public @Nullable SourcePage getNextSourcePage() {
    // The scan's vectors are about as large as the blocks that were copied from them.
    long vectorBytes = current == null ? 0 : current.decodedBytes();
    current = null;
    try {
      int rows = scan.next();
      if (skipped.takeNewDamage()) {
        var unused = input.requireAsListed();
      }
      if (rows == 0) {
        isFinished = true;
        return null;
      }
      StructVector batch = scan.batch();
      memory.setBytes(scan.heldBytes() + vectorBytes);
      current =
          new LazyPage(batch.size, columns.size(), (page, column) -> decode(page, column, batch));
      return current;
    } catch (IOException | UncheckedIOException | TulipException e) {
      throw input.failure(e);
    }
  }

  @Override
  public boolean isFinished() {
    return isFinished;
  }

  @Override
  public long getCompletedBytes() {
    return input.bytesRead();
  }

  @Override
  public long getReadTimeNanos() {
    return input.readNanos();
  }

  @Override
  public Metrics getMetrics() {
    return skipped.metrics();
  }

  @Override
  public void close() throws IOException {
    isFinished = true;
    current = null;
    scan.close();
    memory.setBytes(0);
  }

  private Block decode(LazyPage page, int column, StructVector batch) {
    if (page != current) {
      throw new IllegalStateException("the scan has moved past this page");
    }
    try {
      return columns.get(column).of(batch);
    } catch (UncheckedIOException | TulipException e) {
      throw input.failure(e);
    }
  }
}
