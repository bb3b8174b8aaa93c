package io.tulip.serde.metastore;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** What following DDL needs of a metastore. The listener is inside one; the hook is its client. */
public interface Metastore {
  Configuration conf();

  /** Where a new table that names no location will be. */
  Path defaultLocation(Table table) throws TException;

  List<String> partitionNames(Table table) throws TException;

  List<Partition> partitions(Table table, List<String> names) throws TException;

  void alterPartitions(Table table, List<Partition> changed) throws TException;

  /** Of the named partitions or, with no names, of a table that has no partition columns. */
  void deleteStatistics(Table table, List<String> partitions, List<String> columns)
      throws TException;
}
