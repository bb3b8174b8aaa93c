package io.tulip.serde.metastore;

import io.tulip.core.schema.History;
import io.tulip.core.table.TulipProperties;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** One CREATE of a Tulip table, before the metastore commits it. */
public final class Creation {
  private Creation() {}

  /** Gives the table a history, or checks the one that it came with. */
  public static void run(Table created, Metastore metastore) throws TException, IOException {
    StoredTable table = new StoredTable(created);
    table.requireNoSerDeHistory();
    TulipProperties.requireKnown(table.tulipProperties().keySet());
    Optional<History> given = table.history();
    if (given.isEmpty() && !table.wantsHistory()) {
      return;
    }
    // Hive gives a temporary table its location before it comes here.
    Path location =
        created.getSd().isSetLocation() ? table.location() : metastore.defaultLocation(created);
    TableDirectory directory = new TableDirectory(table, location, metastore.conf());
    if (given.isPresent()) {
      directory.requireFilesOf(given.get());
    } else {
      table.publish(directory.historyForColumns());
    }
    table.storeColumns(table.view());
  }
}
