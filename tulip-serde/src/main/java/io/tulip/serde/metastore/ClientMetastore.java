package io.tulip.serde.metastore;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.DeleteColumnStatisticsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * The metastore as a session of HiveServer2 sees it, temporary tables included.
 *
 * @param writeIds those of the statement, if it changes a transactional table
 */
record ClientMetastore(
    IMetaStoreClient client, Configuration conf, @Nullable String writeIds, long writeId)
    implements Metastore {

  ClientMetastore(IMetaStoreClient client, Configuration conf) {
    this(client, conf, null, -1);
  }

  Table table(String database, String name) throws TException {
    return client.getTable(new GetTableRequest(database, name));
  }

  @Override
  public Path defaultLocation(Table table) throws TException {
    return new Warehouse(conf).getDefaultTablePath(client.getDatabase(table.getDbName()), table);
  }

  @Override
  public List<String> partitionNames(Table table) throws TException {
    return client.listPartitionNames(table.getDbName(), table.getTableName(), (short) -1);
  }

  @Override
  public List<Partition> partitions(Table table, List<String> names) throws TException {
    var request = new GetPartitionsByNamesRequest(table.getDbName(), table.getTableName());
    request.setNames(names);
    return client.getPartitionsByNames(request).getPartitions();
  }

  @Override
  public void alterPartitions(Table table, List<Partition> changed) throws TException {
    var context = new EnvironmentContext(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, "true"));
    client.alter_partitions(
        MetaStoreUtils.getDefaultCatalog(conf),
        table.getDbName(),
        table.getTableName(),
        changed,
        context.deepCopy(),
        writeIds,
        writeId);
  }

  @Override
  public void deleteStatistics(Table table, List<String> partitions, List<String> columns)
      throws TException {
    // Hive refuses these two. It answers no query from statistics that are no longer marked exact.
    if (table.isTemporary() || new StoredTable(table).isTransactional()) {
      return;
    }
    var request = new DeleteColumnStatisticsRequest(table.getDbName(), table.getTableName());
    request.setCol_names(new ArrayList<>(columns));
    request.setPart_names(partitions);
    request.setTableLevel(partitions.isEmpty());
    client.deleteColumnStatistics(request);
  }
}
