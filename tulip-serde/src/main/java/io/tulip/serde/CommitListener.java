package io.tulip.serde;

import io.tulip.serde.metastore.LocalMetastore;
import io.tulip.serde.metastore.StatisticsGuard;
import io.tulip.serde.metastore.StoredTable;
import io.tulip.serde.metastore.TableDirectory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreEventListener;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.AlterTableEvent;
import org.apache.hadoop.hive.metastore.events.CreateTableEvent;
import org.apache.hadoop.hive.metastore.events.UpdatePartitionColumnStatEvent;
import org.apache.hadoop.hive.metastore.events.UpdateTableColumnStatEvent;
import org.apache.thrift.TException;

/** The part of {@link TulipSchemaListener} that runs after a commit. That class installs it. */
public final class CommitListener extends MetaStoreEventListener {
  public CommitListener(Configuration conf) {
    super(conf);
  }

  @Override
  public void onCreateTable(CreateTableEvent event) {
    if (event.getStatus()) {
      TableDirectory.noteHistory(null, event.getTable(), getConf());
    }
  }

  @Override
  public void onAlterTable(AlterTableEvent event) {
    if (event.getStatus()) {
      TableDirectory.noteHistory(event.getOldTable(), event.getNewTable(), getConf());
    }
  }

  @Override
  public void onUpdateTableColumnStat(UpdateTableColumnStatEvent event) throws MetaException {
    guard(event.getIHMSHandler(), event.getTableObj(), event.getColStats());
  }

  @Override
  public void onUpdatePartitionColumnStat(UpdatePartitionColumnStatEvent event)
      throws MetaException {
    guard(event.getIHMSHandler(), event.getTableObj(), event.getPartColStats());
  }

  private static void guard(IHMSHandler handler, Table stored, ColumnStatistics written)
      throws MetaException {
    Table table = stored.deepCopy();
    try {
      if (StatisticsGuard.afterWrite(new LocalMetastore(handler), table, written)) {
        handler
            .getMS()
            .alterTable(table.getCatName(), table.getDbName(), table.getTableName(), table, null);
      }
    } catch (TException e) {
      throw new StoredTable(table).veto(e);
    }
  }
}
