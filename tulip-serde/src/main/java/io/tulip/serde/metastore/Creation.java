package io.tulip.serde.metastore;

import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.table.TulipProperties;
import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** One CREATE of a Tulip table, before the metastore commits it. */
public final class Creation {
  private Creation() {}

  /** Gives the table a history, or checks the one that it came with. */
  public static void run(Table created, Metastore metastore) throws TException, IOException {
    StoredTable table = new StoredTable(created);
    if (needsHistory(table)) {
      // Hive gives a temporary table its location before it comes here.
      Path location =
          created.getSd().isSetLocation() ? table.location() : metastore.defaultLocation(created);
      boolean isSparks = !SparkProperties.schema(created).isEmpty();
      settle(
          table,
          new TableDirectory(table, location, metastore.conf()),
          () -> isSparks ? table.columnStruct() : LocalTimes.markAll(table.columnStruct()));
    }
  }

  /**
   * As above, for an engine that describes the table itself.
   *
   * @param location null if whatever is there is to be deleted
   * @return the properties to create it with
   */
  public static Map<String, String> propertiesFor(
      String database,
      String name,
      StructType columns,
      Map<String, String> given,
      @Nullable Path location,
      Configuration conf)
      throws IOException {
    Table created = new Table();
    created.setDbName(database);
    created.setTableName(name);
    created.setParameters(new HashMap<>(given));
    created.setSd(new StorageDescriptor());
    created.getSd().setSerdeInfo(new SerDeInfo());
    created.getSd().setOutputFormat(TableProperties.OUTPUT_FORMAT);
    StoredTable table = new StoredTable(created);
    table.storeColumns(View.byName(name, columns));
    if (!needsHistory(table)) {
      return given;
    }
    if (location != null) {
      settle(table, new TableDirectory(table, location, conf), () -> columns);
    } else if (table.history().isEmpty()) {
      table.publish(Evolution.start(new LoggingSchema(name, columns, Map.of())));
    }
    return created.getParameters();
  }

  private static boolean needsHistory(StoredTable table) {
    table.requireNoSerDeHistory();
    TulipProperties.requireKnown(table.tulipProperties().keySet());
    return table.history().isPresent() || table.wantsHistory();
  }

  private static void settle(
      StoredTable table, TableDirectory directory, Supplier<StructType> columns)
      throws IOException {
    Optional<History> given = table.history();
    if (given.isPresent()) {
      directory.requireFilesOf(given.get());
    } else {
      table.publish(directory.historyFor(columns.get()));
    }
    table.storeColumns(table.view());
  }
}
