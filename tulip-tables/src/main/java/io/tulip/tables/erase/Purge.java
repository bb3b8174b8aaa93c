package io.tulip.tables.erase;

import io.tulip.core.TulipException;
import io.tulip.core.file.Filter;
import io.tulip.core.plan.DroppedIds;
import io.tulip.core.schema.Change;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.text.Amounts;
import io.tulip.hadoop.NewestViews;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.VersionLog;
import io.tulip.tables.catalog.WholeTable;
import io.tulip.tables.job.ViewText;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Removes the values of a table's dropped fields from its files. */
public record Purge(WholeTable table, Swapper swapper) {
  /** Returns how many values go. What they are, and the result, go to the swapper's report. */
  public long run(boolean isDryRun) throws IOException {
    View view = table.view();
    if (view.isByName()) {
      throw new TulipException("it has no history, so nothing tells which fields it has dropped")
          .withRemedy("Write it again with INSERT OVERWRITE")
          .in("table " + table);
    }
    var target = Optional.of(new Target(ViewText.of(view), Filter.NONE, true));
    var erasure = new Erasure(table, values -> target, swapper, isDryRun);
    var noted = new NewestViews();
    noted.add(table.directory(), view);
    requireUpToDate(view, noted.of(view), table.directory().toString());
    List<String> dropped = DroppedIds.describe(view.history());
    VersionLog.entry(
            dropped.isEmpty()
                ? "Table %s has no dropped field".formatted(table)
                : "The values of these fields %s be gone for good:"
                    .formatted(isDryRun ? "would" : "will"),
            dropped)
        .forEach(swapper.report());
    return erasure
        .run(
            () -> announce(view.history()),
            tally ->
                (isDryRun ? "Would purge " : "Purged ") + Amounts.count(tally.values(), "value"))
        .values();
  }

  /** A later version may have restored a field, or dropped one that the table still shows. */
  static void requireUpToDate(View table, View found, String where) {
    if (!found.isByName() && found.history().version() > table.history().version()) {
      throw new TulipException(
              "this has %s, and the table is only at v%d"
                  .formatted(found.history().title(), table.history().version()))
          .withRemedy("Bring the table up to date before you purge it")
          .in(where);
    }
  }

  /** From here on, whoever restores a field is told. One who did so before must keep its values. */
  private void announce(History history) throws IOException {
    Purges earlier = table.purges();
    table.notePurges(earlier.with(history.version()));
    History now = table.lookUpAgain().view().history();
    if (Changes.between(history, now).stream().anyMatch(Change.Restore.class::isInstance)) {
      table.notePurges(earlier);
      throw new TulipException("a field was restored just now, so nothing was purged")
          .withRemedy("Run it again")
          .in("table " + table);
    }
  }
}
