package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** What a session does to a Tulip table in the metastore, under the listener's rules. */
final class SessionDdl {
  private static final Object CREATING = new Object();

  private final IMetaStoreClient client;
  private final Configuration conf;
  private final ClientMetastore metastore;

  SessionDdl(IMetaStoreClient client, Configuration conf) {
    this.client = client;
    this.conf = conf;
    this.metastore = new ClientMetastore(client, conf);
  }

  void create(CreateTableRequest request) throws TException {
    Table table = request.getTable();
    try {
      requireNew(table);
      Creation.run(table, metastore);
    } catch (TulipException | IOException e) {
      requireNew(table);
      throw new StoredTable(table).veto(e);
    }
    // The loser of two creations in the metastore deletes the directory that the winner now uses.
    synchronized (CREATING) {
      client.createTable(request);
    }
    TableDirectory.noteHistory(
        null, metastore.table(table.getDbName(), table.getTableName()), conf);
  }

  void alter(
      String database,
      String name,
      Table wanted,
      EnvironmentContext context,
      @Nullable String writeIds)
      throws TException {
    var inStatement = new ClientMetastore(client, conf, writeIds, wanted.getWriteId());
    new TableCommit(inStatement, database, name, wanted, context).run();
  }

  /**
   * Keeps Tulip partitions out of a table in another format. No code of Tulip's would see that
   * table's later writes and column changes.
   */
  void checkFormats(List<Partition> changed, EnvironmentContext context) throws TException {
    if (!TableCommit.detail(context, HiveMetaHook.ALTER_TABLE_OPERATION_TYPE)
            .equals("SET_FILE_FORMAT")
        || changed.stream().noneMatch(partition -> StoredTable.isTulip(partition.getSd()))) {
      return;
    }
    Table table = metastore.table(changed.get(0).getDbName(), changed.get(0).getTableName());
    if (!StoredTable.isTulip(table.getSd())) {
      StoredTable stored = new StoredTable(table);
      throw stored.veto(
          stored
              .refusal("it is in another format, so its next write would garble a Tulip partition")
              .withRemedy(
                  "First run ALTER TABLE ... SET FILEFORMAT TULIP on the table; its partitions keep their formats"));
    }
  }

  /** Fails unless the partitions that are about to move would read alike in their new table. */
  void checkExchange(Map<?, ?> spec, String fromDatabase, String from, String toDatabase, String to)
      throws TException {
    Table target = metastore.table(toDatabase, to);
    if (!StoredTable.isTulip(target.getSd())) {
      return;
    }
    List<String> values =
        target.getPartitionKeys().stream()
            .map(key -> Objects.toString(spec.get(key.getName()), ""))
            .toList();
    StoredTable table = new StoredTable(target);
    for (Partition partition : client.listPartitions(fromDatabase, from, values, (short) -1)) {
      if (StoredTable.isTulip(partition.getSd())) {
        try {
          new IncomingFiles(table, conf).requireFit(new Path(partition.getSd().getLocation()));
        } catch (TulipException | IOException e) {
          throw table.veto(e);
        }
      }
    }
  }

  boolean setStatistics(SetPartitionsStatsRequest request) throws TException {
    boolean stored = client.setPartitionColumnStatistics(request);
    if (request.getColStatsSize() == 0) {
      return stored;
    }
    ColumnStatisticsDesc subject = request.getColStats().get(0).getStatsDesc();
    Table table = metastore.table(subject.getDbName(), subject.getTableName());
    var inStatement =
        new ClientMetastore(client, conf, request.getValidWriteIdList(), request.getWriteId());
    for (ColumnStatistics written : request.getColStats()) {
      if (StatisticsGuard.afterWrite(inStatement, table, written)) {
        var context = new EnvironmentContext();
        context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
        alter(table.getDbName(), table.getTableName(), table, context, inStatement.writeIds());
      }
    }
    return stored;
  }

  /** Hive's own answer, which IF NOT EXISTS looks for, comes before any of Tulip's. */
  private void requireNew(Table table) throws TException {
    if (!table.isTemporary() && client.tableExists(table.getDbName(), table.getTableName())) {
      if (!metastore.table(table.getDbName(), table.getTableName()).isTemporary()) {
        throw new AlreadyExistsException(
            "Table %s already exists".formatted(new StoredTable(table).name()));
      }
    }
  }
}
