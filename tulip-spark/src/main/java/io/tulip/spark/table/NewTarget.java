package io.tulip.spark.table;

import io.tulip.core.storage.Place;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.spark.catalog.NewTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.source.Options;
import java.io.IOException;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructType;

/**
 * A table that is created only when all its rows are written, so a job that fails leaves none.
 *
 * @param replaces whether it takes the place of any table of its name, and of the files where it is
 */
public record NewTarget(NewTable table, boolean replaces) implements Target {
  @Override
  public CatalogTable prepare(StructType query, Options options) {
    // Later, dropping the old table could delete the files that wait in this one's directory.
    if (replaces && isExternal()) {
      dropOld();
    }
    return table.definition();
  }

  @Override
  public Place waitingPlace(CatalogTable prepared) throws IOException {
    return NewTable.waitingPlace(table.spark(), prepared);
  }

  @Override
  public CatalogTable open(CatalogTable prepared) throws IOException {
    if (replaces && isExternal()) {
      for (Place old : waitingPlace(prepared).list()) {
        if (!old.name().equals(HistoryNotes.DIRECTORY)) {
          old.deleteWhole();
        }
      }
    } else if (replaces) {
      dropOld();
    }
    return table.create();
  }

  private boolean isExternal() {
    return table.definition().storage().locationUri().isDefined();
  }

  private void dropOld() {
    TableIdentifier name = table.definition().identifier();
    Scala.call(table.spark().sessionState().catalog(), "dropTable", name, true, false);
  }
}
