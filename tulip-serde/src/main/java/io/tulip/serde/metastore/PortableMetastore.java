package io.tulip.serde.metastore;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** The metastore, by those methods that every client has had since Hive 2.3. */
@SuppressWarnings("deprecation")
record PortableMetastore(IMetaStoreClient client, Configuration conf) implements Metastore {
  Table table(String database, String name) throws TException {
    return client.getTable(database, name);
  }

  /** Unless the table has changed since it was read, if the metastore can tell. */
  void alter(Table read, Table next) throws TException {
    EnvironmentContext context = keepingStatistics();
    ConditionalAlter.expect(read, next, context);
    client.alter_table_with_environmentContext(
        read.getDbName(), read.getTableName(), next, context);
  }

  @Override
  public Path defaultLocation(Table table) {
    throw new UnsupportedOperationException("the engine creates its own tables");
  }

  @Override
  public List<String> partitionNames(Table table) throws TException {
    return client.listPartitionNames(table.getDbName(), table.getTableName(), (short) -1);
  }

  @Override
  public List<Partition> partitions(Table table, List<String> names) throws TException {
    return client.getPartitionsByNames(
        table.getDbName(), table.getTableName(), new ArrayList<>(names));
  }

  @Override
  public void alterPartitions(Table table, List<Partition> changed) throws TException {
    client.alter_partitions(table.getDbName(), table.getTableName(), changed, keepingStatistics());
  }

  /** No method does this in every version. Hive answers nothing from those not marked exact. */
  @Override
  public void deleteStatistics(Table table, List<String> partitions, List<String> columns) {}

  private static EnvironmentContext keepingStatistics() {
    var context = new EnvironmentContext();
    context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
    return context;
  }
}
