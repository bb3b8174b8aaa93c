package io.tulip.serde;

import io.tulip.core.TulipException;
import io.tulip.serde.metastore.Alteration;
import io.tulip.serde.metastore.Creation;
import io.tulip.serde.metastore.LocalMetastore;
import io.tulip.serde.metastore.Metastore;
import io.tulip.serde.metastore.StoredTable;
import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.events.PreAlterTableEvent;
import org.apache.hadoop.hive.metastore.events.PreCreateTableEvent;
import org.apache.hadoop.hive.metastore.events.PreEventContext;
import org.apache.thrift.TException;

/**
 * Keeps a Tulip table's history in step with the DDL of any client. Append it to the metastore's
 * {@code hive.metastore.pre.event.listeners}. It leaves other tables alone.
 */
public final class TulipSchemaListener extends MetaStorePreEventListener {
  public TulipSchemaListener(Configuration conf) {
    super(conf);
    // The metastore compares types by position, which would block dropping a middle column.
    // This listener checks Tulip's retypes by field instead.
    append(conf, ConfVars.ALLOW_INCOMPATIBLE_COL_TYPE_CHANGES_TABLE_SERDES, TableProperties.SERDE);
    // The metastore reads this list once it has made the listeners of this kind.
    append(conf, ConfVars.EVENT_LISTENERS, CommitListener.class.getName());
  }

  @Override
  public void onEvent(PreEventContext event) throws MetaException {
    Table table =
        event instanceof PreCreateTableEvent create
            ? create.getTable()
            : event instanceof PreAlterTableEvent alter ? alter.getNewTable() : null;
    if (table == null || !StoredTable.isTulip(table.getSd())) {
      return;
    }
    Metastore metastore = new LocalMetastore(event.getHandler());
    try {
      if (event instanceof PreAlterTableEvent alter) {
        new Alteration(alter.getOldTable(), table, false, metastore).run();
      } else {
        Creation.run(table, metastore);
      }
    } catch (TulipException | TException | IOException e) {
      throw new StoredTable(table).veto(e);
    }
  }

  private static void append(Configuration conf, ConfVars list, String name) {
    Set<String> names = new LinkedHashSet<>(MetastoreConf.getStringCollection(conf, list));
    names.removeIf(String::isBlank);
    names.add(name);
    MetastoreConf.setVar(conf, list, String.join(",", names));
  }
}
