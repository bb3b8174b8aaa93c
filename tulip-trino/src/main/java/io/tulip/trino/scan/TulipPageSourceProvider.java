package io.tulip.trino.scan;

import io.trino.spi.Page;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.EmptyPageSource;
import io.trino.spi.connector.FixedPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.predicate.TupleDomain;
import io.tulip.core.TulipException;
import io.tulip.core.file.Filter;
import io.tulip.core.file.Scan;
import io.tulip.core.file.TopRows;
import io.tulip.core.file.TulipFile;
import io.tulip.core.plan.Projection;
import io.tulip.core.schema.View;
import io.tulip.trino.split.TulipSplit;
import io.tulip.trino.storage.FileInput;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Pushdown;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** Opens a split under the query's conditions, and those that its joins have found so far. */
public final class TulipPageSourceProvider implements ConnectorPageSourceProvider {
  // Trino has a cost for each page, and cuts larger ones down.
  private static final int PAGE_ROWS = 8_192;

  private final TulipFiles files;

  public TulipPageSourceProvider(TulipFiles files) {
    this.files = files;
  }

  @Override
  public ConnectorPageSource createPageSource(
      ConnectorTransactionHandle transaction,
      ConnectorSession session,
      ConnectorSplit connectorSplit,
      ConnectorTableHandle handle,
      Optional<ConnectorTableCredentials> credentials,
      List<ColumnHandle> columns,
      DynamicFilter dynamicFilter,
      MemoryContext memory) {
    if (!(connectorSplit instanceof TulipSplit split)) {
      return new FixedPageSource(List.of(new Page(1)));
    }
    var table = (TulipTableHandle) handle;
    TupleDomain<ColumnHandle> joined = dynamicFilter.getCurrentPredicate();
    if (!split.meets(joined, table)) {
      return new EmptyPageSource();
    }
    View view = table.view();
    List<PageColumn> sources =
        columns.stream().map(column -> PageColumn.of(column, view, split, table)).toList();
    SkipMetrics skipped = new SkipMetrics(table.name());
    var request =
        new Scan.Request(
            split.start(),
            split.end(),
            projectionOf(columns),
            filterOf(table, joined),
            table.skipsCorrupt(),
            skipped);
    FileInput input;
    try {
      input = files.open(split.file(), session);
    } catch (IOException e) {
      throw TulipFiles.failure(e, split.file().path());
    }
    try {
      Scan scan = open(TulipFile.open(input), request, view, table.pushdown().top());
      return new TulipPageSource(scan, input, sources, skipped, memory);
    } catch (IOException | UncheckedIOException | TulipException e) {
      throw input.failure(e);
    }
  }

  private static Projection projectionOf(List<ColumnHandle> columns) {
    return Projection.of(
        columns.stream()
            .filter(TulipColumnHandle.class::isInstance)
            .map(column -> ((TulipColumnHandle) column).path())
            .toList());
  }

  private static Filter filterOf(TulipTableHandle table, TupleDomain<ColumnHandle> joined) {
    TupleDomain<TulipColumnHandle> onRows =
        joined
            .filter((column, domain) -> column instanceof TulipColumnHandle)
            .transformKeys(TulipColumnHandle.class::cast);
    return TrinoFilters.of(table.pushdown().and(onRows, List.of()));
  }

  /** Takes over the file, and closes it on failure. */
  private static Scan open(
      TulipFile file, Scan.Request request, View view, Optional<Pushdown.Top> top)
      throws IOException {
    try {
      Scan scan =
          new Scan(file, top.isPresent() ? rowsOf(top.get()).narrow(request, file, view) : request);
      scan.setBatchRows(PAGE_ROWS);
      scan.bind(view);
      return scan;
    } catch (IOException | RuntimeException e) {
      try (file) {
        throw e;
      }
    }
  }

  private static TopRows rowsOf(Pushdown.Top top) {
    return new TopRows(
        top.column().path(), !top.order().isAscending(), top.order().isNullsFirst(), top.limit());
  }
}
