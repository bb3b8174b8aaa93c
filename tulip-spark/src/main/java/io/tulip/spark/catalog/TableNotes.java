package io.tulip.spark.catalog;

import io.tulip.core.schema.History;
import io.tulip.hadoop.HistoryNotes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.AlterTableEvent;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CreateTableEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.TableEvent;

/**
 * Notes a table's history in its directory once Spark has created or altered it, so that a write by
 * path finds a version that no file has yet.
 */
public record TableNotes(ExternalCatalog catalog, Configuration conf)
    implements ExternalCatalogEventListener {
  private static final Set<ExternalCatalog> WATCHED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  public static void keepFor(SparkSession spark) {
    ExternalCatalogWithListener catalog = spark.sharedState().externalCatalog();
    if (WATCHED.add(catalog)) {
      catalog.addListener(new TableNotes(catalog, spark.sparkContext().hadoopConfiguration()));
    }
  }

  /** Spark logs a failure here, and the statement stands. */
  @Override
  public void onEvent(ExternalCatalogEvent event) {
    if (event instanceof CreateTableEvent || event instanceof AlterTableEvent) {
      TableEvent change = (TableEvent) event;
      note(catalog.getTable(change.database(), change.name()), conf);
    }
  }

  static void note(CatalogTable table, Configuration conf) {
    Optional<History> history = HiveStorage.historyOf(table);
    if (HiveStorage.isTulip(table.storage()) && history.isPresent()) {
      try {
        new HistoryNotes(new Path(table.location()), conf).noteTable(history.get());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
