package io.tulip.serde.metastore;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** The metastore that a listener runs in. */
public record LocalMetastore(IHMSHandler handler) implements Metastore {
  @Override
  public Configuration conf() {
    return handler.getConf();
  }

  @Override
  public Path defaultLocation(Table table) throws TException {
    Database database = handler.getMS().getDatabase(table.getCatName(), table.getDbName());
    return handler.getWh().getDefaultTablePath(database, table);
  }

  @Override
  public List<String> partitionNames(Table table) throws TException {
    return handler
        .getMS()
        .listPartitionNames(
            table.getCatName(), table.getDbName(), table.getTableName(), (short) -1);
  }

  @Override
  public List<Partition> partitions(Table table, List<String> names) throws TException {
    return handler
        .getMS()
        .getPartitionsByNames(table.getCatName(), table.getDbName(), table.getTableName(), names);
  }

  @Override
  public void alterPartitions(Table table, List<Partition> changed) throws TException {
    List<List<String>> values = changed.stream().map(Partition::getValues).toList();
    handler
        .getMS()
        .alterPartitions(
            table.getCatName(), table.getDbName(), table.getTableName(), values, changed, -1, null);
  }

  @Override
  public void deleteStatistics(Table table, List<String> partitions, List<String> columns)
      throws TException {
    String catalog = table.getCatName();
    String database = table.getDbName();
    String name = table.getTableName();
    if (partitions.isEmpty()) {
      handler.getMS().deleteTableColumnStatistics(catalog, database, name, columns, null);
    } else {
      handler
          .getMS()
          .deletePartitionColumnStatistics(catalog, database, name, partitions, columns, null);
    }
  }
}
