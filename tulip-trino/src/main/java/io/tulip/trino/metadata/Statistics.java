package io.tulip.trino.metadata;

import io.trino.filesystem.Location;
import io.trino.metastore.HivePartition;
import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.plugin.hive.HiveSessionProperties;
import io.trino.plugin.hive.TransactionalMetadata;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.TableStatistics;
import io.tulip.core.TulipException;
import io.tulip.core.file.BlockEntry;
import io.tulip.core.file.TulipFile;
import io.tulip.trino.storage.ListedFile;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Partitions;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The metastore's statistics, for the planner. Ingestion and Spark leave none there, so a missing
 * count of rows is estimated from a few files.
 */
final class Statistics {
  private static final int SAMPLED_PARTITIONS = 3;

  private final TransactionalMetadata hive;
  private final Partitions partitions;
  private final TulipFiles files;
  // The planner asks many times.
  private final Map<Location, Double> rowsByDirectory = new ConcurrentHashMap<>();

  Statistics(TransactionalMetadata hive, Partitions partitions, TulipFiles files) {
    this.hive = hive;
    this.partitions = partitions;
    this.files = files;
  }

  /** The metastore's columns whose statistics these have. Its list may be out of date. */
  static Set<HiveColumnHandle> storedColumns(Set<ColumnHandle> columns, TulipTableHandle table) {
    return Stream.concat(
            table.hive().getPartitionColumns().stream().filter(columns::contains),
            table.hive().getDataColumns().stream()
                .filter(stored -> columns.contains(ownHandle(stored))))
        .collect(Collectors.toUnmodifiableSet());
  }

  TableStatistics of(TulipTableHandle table, ConnectorSession session) {
    if (table.isOneRow()) {
      return new TableStatistics(Estimate.of(1), Map.of());
    }
    if (!HiveSessionProperties.isStatisticsEnabled(session)) {
      return TableStatistics.empty();
    }
    TableStatistics stored = hive.getTableStatistics(session, table.hive());
    Map<ColumnHandle, ColumnStatistics> columns = new HashMap<>();
    stored
        .getColumnStatistics()
        .forEach((column, figures) -> columns.put(ownHandle((HiveColumnHandle) column), figures));
    // The metastore also says 0 of a table that it has not counted since it was empty.
    return stored.getRowCount().getValue() > 0
        ? new TableStatistics(stored.getRowCount(), columns)
        : new TableStatistics(estimateRows(table, session), Map.of());
  }

  private static ColumnHandle ownHandle(HiveColumnHandle stored) {
    return stored.isPartitionKey()
        ? stored
        : new TulipColumnHandle(List.of(stored.getName()), stored.getType());
  }

  private Estimate estimateRows(TulipTableHandle table, ConnectorSession session) {
    List<HivePartition> all = new ArrayList<>();
    partitions.of(table, hive.getMetastore(), session).forEachRemaining(all::add);
    int size = Math.min(all.size(), SAMPLED_PARTITIONS);
    List<HivePartition> sample =
        IntStream.range(0, size)
            .mapToObj(i -> all.get((2 * i + 1) * all.size() / (2 * size)))
            .toList();
    try {
      double mean =
          Partitions.locate(sample, table, hive.getMetastore()).stream()
              .map(Partitions.Located::directory)
              .mapToDouble(
                  directory ->
                      rowsByDirectory.computeIfAbsent(directory, key -> rowsIn(key, session)))
              .average()
              .orElse(0);
      return Estimate.of(mean * all.size());
    } catch (TrinoException unreadable) {
      // The scan reports it, unless a join rules that partition out.
      return Estimate.unknown();
    }
  }

  /** The largest file's footer tells how many rows there are to a byte. */
  private double rowsIn(Location directory, ConnectorSession session) {
    List<ListedFile> listed = files.list(directory, session);
    long bytes = listed.stream().mapToLong(ListedFile::length).sum();
    if (bytes == 0) {
      return 0;
    }
    ListedFile largest = Collections.max(listed, Comparator.comparingLong(ListedFile::length));
    try (TulipFile file = TulipFile.open(files.open(largest, session))) {
      double rows = file.blocks().stream().mapToLong(BlockEntry::rows).sum();
      return rows * ((double) bytes / largest.length());
    } catch (IOException | TulipException e) {
      throw TulipFiles.failure(e, largest.path());
    }
  }
}
