package io.tulip.trino.table;

import io.trino.filesystem.Location;
import io.trino.metastore.HivePartition;
import io.trino.metastore.Partition;
import io.trino.metastore.Storage;
import io.trino.metastore.Table;
import io.trino.plugin.hive.HiveErrorCode;
import io.trino.plugin.hive.HiveNotReadableException;
import io.trino.plugin.hive.HivePartitionManager;
import io.trino.plugin.hive.HiveSplitManager;
import io.trino.plugin.hive.metastore.MetastoreUtil;
import io.trino.plugin.hive.metastore.SemiTransactionalHiveMetastore;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.TableNotFoundException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The partitions that a scan reads. A table without partition keys has one. */
public final class Partitions {
  private final HivePartitionManager manager;
  private final int maxPerScan;

  public Partitions(HivePartitionManager manager, int maxPerScan) {
    this.manager = manager;
    this.maxPerScan = maxPerScan;
  }

  /** A partition with its directory. */
  public record Located(String name, Location directory) {}

  /** Those that the planner has not ruled out. */
  public Iterator<HivePartition> of(
      TulipTableHandle table, SemiTransactionalHiveMetastore metastore, ConnectorSession session) {
    return manager.getPartitions(metastore, table.hive(), session);
  }

  public void requireWithinLimit(int count, TulipTableHandle table) {
    if (count > maxPerScan) {
      throw new TrinoException(
          HiveErrorCode.HIVE_EXCEEDED_PARTITION_LIMIT,
          "The query reads more than %d partitions of %s; narrow it, or raise hive.max-partitions-per-scan"
              .formatted(maxPerScan, table.name()));
    }
  }

  /** Fails for one that the Hive connector would not let be read, or that has another format. */
  public static List<Located> locate(
      List<HivePartition> partitions,
      TulipTableHandle table,
      SemiTransactionalHiveMetastore metastore) {
    SchemaTableName name = table.name();
    Table stored =
        metastore
            .getTable(name.getSchemaName(), name.getTableName())
            .orElseThrow(() -> new TableNotFoundException(name));
    requireReadable(name, Optional.empty(), stored.getParameters());
    List<String> ids = partitions.stream().map(HivePartition::getPartitionId).toList();
    if (ids.isEmpty() || stored.getPartitionColumns().isEmpty()) {
      return ids.stream().map(id -> located(id, stored.getStorage())).toList();
    }
    Map<String, Optional<Partition>> found =
        metastore.getPartitionsByNames(name.getSchemaName(), name.getTableName(), ids);
    List<Located> located = new ArrayList<>();
    for (String id : ids) {
      Partition partition =
          found
              .getOrDefault(id, Optional.empty())
              .orElseThrow(
                  () ->
                      new TrinoException(
                          HiveErrorCode.HIVE_PARTITION_DROPPED_DURING_QUERY,
                          "Partition %s of %s was dropped during the query; run it again"
                              .formatted(id, name)));
      MetastoreUtil.verifyOnline(
          name,
          Optional.of(id),
          MetastoreUtil.getProtectMode(partition),
          partition.getParameters());
      requireReadable(name, Optional.of(id), partition.getParameters());
      Formats.requireTulip(partition, id);
      located.add(located(id, partition.getStorage()));
    }
    return located;
  }

  private static Located located(String name, Storage storage) {
    return new Located(name, Location.of(storage.getLocation()));
  }

  private static void requireReadable(
      SchemaTableName table, Optional<String> partition, Map<String, String> parameters) {
    String reason = parameters.getOrDefault(HiveSplitManager.OBJECT_NOT_READABLE, "");
    if (!reason.isEmpty()) {
      throw new HiveNotReadableException(table, partition, reason);
    }
  }
}
