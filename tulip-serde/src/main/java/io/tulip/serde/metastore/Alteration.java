package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.table.Publication;
import io.tulip.core.table.TulipProperties;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * One ALTER of a Tulip table, before the metastore commits it. Every refusal comes before any
 * write.
 */
public final class Alteration {
  // Release 0.1.0 left this on a table whose sync was interrupted, with stale statistics.
  private static final String UNFINISHED_SYNC = "tulip.sync.unfinished";

  private final Table oldTable;
  private final Table newTable;
  private final StoredTable before;
  private final StoredTable after;
  private final boolean editsHistoryColumns;
  private final Metastore metastore;
  // False if the old history says nothing of which fields the statistics are of.
  private boolean trustsOldHistory;

  /**
   * @param editsHistoryColumns whether the new column list is known to be an edit of the history's,
   *     as in ADD and CHANGE, and not of the metastore's
   */
  public Alteration(
      Table oldTable, Table newTable, boolean editsHistoryColumns, Metastore metastore) {
    this.oldTable = oldTable;
    this.newTable = newTable;
    this.before = new StoredTable(oldTable);
    this.after = new StoredTable(newTable);
    this.editsHistoryColumns = editsHistoryColumns;
    this.metastore = metastore;
  }

  /** Brings the new table's history and stored columns into agreement, or fails. */
  public void run() throws TException, IOException {
    if (!oldTable.getSd().getSerdeInfo().equals(newTable.getSd().getSerdeInfo())) {
      after.requireNoSerDeHistory();
    }
    checkPlace();
    trustsOldHistory = newTable.getParameters().remove(UNFINISHED_SYNC) == null;
    if (!before.tulipProperties().equals(after.tulipProperties())) {
      checkProperties();
    } else if (editsHistoryColumns || !before.columns().equals(after.columns()) || turnsToTulip()) {
      evolve();
    } else {
      return;
    }
    storeColumns();
  }

  /**
   * For an engine that makes the next version itself. The table gets a history first if it has
   * none.
   */
  void run(Supplier<StructType> columns, UnaryOperator<History> step)
      throws TException, IOException {
    trustsOldHistory = newTable.getParameters().remove(UNFINISHED_SYNC) == null;
    if (after.history().isEmpty()) {
      after.publish(directory(before).historyFor(columns.get()));
    }
    View view = after.view();
    if (!view.isNewest()) {
      throw pinned(view);
    }
    History next = step.apply(view.history());
    Publication.requireFit(after::property, after::columnStruct, next);
    publishOver(view, next);
    storeColumns();
  }

  private void storeColumns() throws TException, IOException {
    if (after.history().isPresent()) {
      View view = after.view();
      after.storeColumns(view);
      follow(trustsOldHistory ? oldView(view) : null, view);
    }
  }

  private boolean turnsToTulip() {
    return !StoredTable.isTulip(oldTable.getSd()) && after.holdsTulipFiles();
  }

  private TableDirectory directory(StoredTable table) {
    return new TableDirectory(table, table.location(), metastore.conf());
  }

  /** A table that moves, or that turns to Tulip, takes on the files that are there. */
  private void checkPlace() throws IOException {
    if (turnsToTulip() && newTable.getPartitionKeysSize() == 0) {
      directory(after).requireOnlyTulipFiles();
    }
    Optional<History> history = after.soundHistory();
    if (history.isPresent()
        && newTable.getSd().isSetLocation()
        && !before.location().equals(after.location())) {
      directory(after).requireFilesOf(history.get());
    }
  }

  private void checkProperties() throws IOException {
    // A stray key that an earlier release took must not block its own removal, or other changes.
    Set<String> added = new HashSet<>(after.tulipProperties().keySet());
    added.removeAll(before.tulipProperties().keySet());
    TulipProperties.requireKnown(added);
    Optional<History> history = after.history();
    if (history.isEmpty()) {
      if (before.soundHistory().isPresent()) {
        throw after.refusal("its history cannot be removed: its rows are stored by those IDs");
      }
      boolean unused = after.wantsHistory();
      return;
    }
    Optional<History> old = before.soundHistory();
    if (old.isPresent() && directory(after).isMendedBy(old.get(), history.get())) {
      trustsOldHistory = false;
      return;
    }
    Publication.requireFit(before::property, before::columnStruct, history.get());
    if (before.property(PropertyForm.KEY) == null) {
      directory(after).requireFilesOf(history.get());
    }
  }

  private void evolve() throws IOException {
    if (after.history().isEmpty()) {
      if (!after.wantsHistory()) {
        return;
      }
      // Hive has shown the old format's timestamps as local times, and so has Spark.
      StructType columns = before.columnStruct();
      after.publish(
          directory(before).historyFor(turnsToTulip() ? LocalTimes.markAll(columns) : columns));
    }
    View view = after.view();
    boolean wasStale = !editsHistoryColumns && !before.hasColumnsOf(view);
    if (wasStale) {
      if (after.hasColumnsOf(view)) {
        // UPDATE COLUMNS, which only brings the stored list up to date.
        return;
      }
      throw after.refusal(
          "its stored columns are not its history's; run ALTER TABLE ... UPDATE COLUMNS first");
    }
    if (!view.isNewest()) {
      requireSameColumns(view);
      return;
    }
    StructType columns = after.columnStruct();
    boolean isSparks = !SparkProperties.schema(oldTable).equals(SparkProperties.schema(newTable));
    LoggingSchema schema =
        ColumnDdl.schema(
            view, before.columnStruct(), isSparks ? columns : LocalTimes.markAll(columns));
    publishOver(view, Evolution.IN_SQL.apply(view.history(), schema));
  }

  private void publishOver(View view, History next) {
    if (!next.equals(view.history())) {
      after.properties().requireOwnSchema();
    }
    after.publish(next);
  }

  private void requireSameColumns(View view) {
    if (editsHistoryColumns || !after.hasColumnsOf(view)) {
      throw pinned(view);
    }
  }

  private TulipException pinned(View view) {
    return after.refusal(
        "its columns cannot change while %s is %s; set that to %d, the newest"
            .formatted(
                TulipProperties.VERSION,
                after.property(TulipProperties.VERSION),
                view.history().version()));
  }

  /** Null if the old properties were broken, so that nothing is known of the old columns. */
  private @Nullable View oldView(View view) {
    try {
      if (before.history().isPresent()) {
        return before.view();
      }
    } catch (TulipException broken) {
      return null;
    }
    // A history that was taken from the files may have had these columns at any version.
    for (int version = view.history().version() - 1; version > 1; version--) {
      if (before.hasColumnsOf(View.at(view.history(), version))) {
        return View.at(view.history(), version);
      }
    }
    return View.at(view.history(), 1);
  }

  private void follow(@Nullable View old, View view) throws TException, IOException {
    Partitions partitions = new Partitions(metastore, oldTable);
    Set<String> stale = new TreeSet<>();
    if (old == null) {
      before.columns().forEach(column -> stale.add(column.getName()));
      after.columns().forEach(column -> stale.add(column.getName()));
    } else {
      Buckets.requireUnchanged(old, before.layoutColumns(), view, after.layoutColumns());
      if (view.history().version() > old.history().version()) {
        directory(before).requireUnclaimed(old.history(), view.history());
      }
      if (!Publication.keepsPositionsAndNames(old, view)) {
        requireOnlyTulip(partitions);
      }
      stale.addAll(Publication.changedColumns(old, view));
    }
    partitions.forgetStatistics(List.copyOf(stale), newTable);
  }

  private void requireOnlyTulip(Partitions partitions) throws TException {
    Optional<String> foreign = partitions.findInAnotherFormat();
    if (foreign.isPresent()) {
      throw after
          .refusal(
              ("partition %s is in another format, which Hive reads by position or by name, so no"
                      + " column can be dropped, moved or renamed")
                  .formatted(foreign.get()))
          .withRemedy(StoredTable.CONVERT_PARTITION);
    }
  }
}
