package io.tulip.spark.table;

import io.tulip.core.storage.Place;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.NewTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.source.Options;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructType;

/**
 * A table that is created only when all its rows are written, so a job that fails leaves none.
 *
 * @param dropsOld whether it takes the place of any table of its name
 */
public record NewTarget(NewTable table, boolean dropsOld, OldFiles oldFiles) implements Target {
  /** What becomes of the files at a location that the statement names. */
  public enum OldFiles {
    KEPT,
    /** Only in the partitions that get rows. */
    REPLACED,
    DELETED
  }

  @Override
  public CatalogTable prepare(StructType query, Options options) {
    // Later, dropping the old table could delete the files that wait in this one's directory.
    if (dropsOld && isExternal()) {
      drop();
    }
    return table.definition();
  }

  @Override
  public Place waitingPlace(CatalogTable prepared) throws IOException {
    return NewTable.waitingPlace(table.spark(), prepared);
  }

  @Override
  public CatalogTable open(CatalogTable prepared) throws IOException {
    if (dropsOld && !isExternal()) {
      drop();
    }
    // First, so that a job which loses the race for the name deletes nothing.
    CatalogTable created = table.create();
    if (oldFiles == OldFiles.DELETED) {
      for (Place old : waitingPlace(prepared).list()) {
        if (!old.name().equals(HistoryNotes.DIRECTORY)) {
          old.deleteWhole();
        }
      }
    } else if (isExternal() && !HiveStorage.partitionKeys(created).isEmpty()) {
      table.spark().catalog().recoverPartitions(created.identifier().quotedString());
    }
    return created;
  }

  @Override
  public Set<List<String>> replaced(Set<List<String>> written) {
    return oldFiles == OldFiles.REPLACED ? written : Set.of();
  }

  @Override
  public void failed() {
    drop();
  }

  private boolean isExternal() {
    return table.definition().storage().locationUri().isDefined();
  }

  private void drop() {
    TableIdentifier name = table.definition().identifier();
    Scala.call(table.spark().sessionState().catalog(), "dropTable", name, true, false);
  }
}
