package io.tulip.serde.metastore;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** A table's partitions in the metastore, visited a batch at a time. */
record Partitions(Metastore metastore, Table table) {
  private static final int BATCH = 300;

  /** The name of a partition that Tulip's SerDe does not read. */
  Optional<String> findInAnotherFormat() throws TException {
    for (List<String> batch : batches()) {
      for (Partition partition : metastore.partitions(table, batch)) {
        if (!StoredTable.isTulip(partition.getSd())) {
          return Optional.of(
              Warehouse.makePartName(table.getPartitionKeys(), partition.getValues()));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Deletes the statistics that Hive keeps under these column names, or it would answer max and
   * count from a field that the name no longer means. Should the ALTER then fail, they are only
   * missing, never wrong.
   */
  void forgetStatistics(List<String> columns, Table altered) throws TException {
    if (columns.isEmpty()) {
      return;
    }
    SparkProperties.forgetStatistics(altered, columns);
    if (table.getPartitionKeysSize() == 0) {
      StatsSetupConst.removeColumnStatsState(altered.getParameters(), columns);
      metastore.deleteStatistics(table, List.of(), columns);
    }
    for (List<String> batch : batches()) {
      forgetStatisticsOf(batch, columns);
    }
  }

  /** As above, for the partitions of these names. */
  void forgetStatisticsOf(List<String> batch, List<String> columns) throws TException {
    List<Partition> changed = new ArrayList<>();
    for (Partition partition : metastore.partitions(table, batch)) {
      if (columns.stream()
          .anyMatch(
              name -> StatsSetupConst.areColumnStatsUptoDate(partition.getParameters(), name))) {
        StatsSetupConst.removeColumnStatsState(partition.getParameters(), columns);
        changed.add(partition);
      }
    }
    if (!changed.isEmpty()) {
      metastore.alterPartitions(table, changed);
    }
    metastore.deleteStatistics(table, batch, columns);
  }

  private List<List<String>> batches() throws TException {
    return table.getPartitionKeysSize() == 0
        ? List.of()
        : inBatches(metastore.partitionNames(table));
  }

  /** As many as one call should name. They are copies, since a client may change its arguments. */
  static <T> List<List<T>> inBatches(List<T> all) {
    List<List<T>> batches = new ArrayList<>();
    for (int start = 0; start < all.size(); start += BATCH) {
      batches.add(new ArrayList<>(all.subList(start, Math.min(start + BATCH, all.size()))));
    }
    return batches;
  }
}
