package io.tulip.it.data;

import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import io.tulip.ingest.work.Progress;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.WholeTable;
import io.tulip.tables.condition.Condition;
import io.tulip.tables.erase.Deletion;
import io.tulip.tables.erase.Purge;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A table without partitions or statistics, for tests that stop a run at each of its steps. */
public record DirectoryTable(Place directory, History history)
    implements WholeTable, WholeTable.Part {
  // Without pauses, which a test that takes turns does not need.
  private static final Swapper SWAPPER =
      new Swapper(Duration.ZERO, Crew.ALONE, Progress.HIDDEN, line -> {});

  public static void purge(Place directory, History history) throws IOException {
    new Purge(new DirectoryTable(directory, history), SWAPPER).run(false);
  }

  public static long delete(Place directory, String condition) throws IOException {
    return new Deletion(new DirectoryTable(directory, History.parse(NumberFiles.HISTORY)), SWAPPER)
        .run(Condition.parse(condition), false);
  }

  @Override
  public TulipProperties properties() {
    return new TulipProperties(key -> null);
  }

  @Override
  public View view() {
    return View.of(history);
  }

  @Override
  public StructType partitionColumns() {
    return StructType.EMPTY;
  }

  /** So that it has no record of ingestion. */
  @Override
  public boolean isBucketed() {
    return true;
  }

  @Override
  public boolean isSorted() {
    return false;
  }

  @Override
  public List<List<String>> partitions() {
    return List.of(List.of());
  }

  @Override
  public Part partition(List<String> values) {
    return this;
  }

  @Override
  public io.tulip.tables.catalog.CatalogTable asTarget() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Purges purges() {
    return Purges.NONE;
  }

  @Override
  public void notePurges(Purges purges) {}

  @Override
  public WholeTable lookUpAgain() {
    return this;
  }

  @Override
  public boolean holdsTulipFiles() {
    return true;
  }

  @Override
  public void forgetStatistics() {}

  @Override
  public void noteRows(long rows) {}
}
