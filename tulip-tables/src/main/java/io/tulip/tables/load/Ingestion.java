package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Change;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.text.Amounts;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.convert.BlockWriters;
import io.tulip.ingest.convert.Converter;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.encode.Tally;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.WorkDirectory;
import io.tulip.ingest.work.Workers;
import io.tulip.tables.catalog.Catalog;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.CommitReport;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.ledger.Ledger;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run. Nothing in the table changes until every record has been converted. The version is
 * committed before any file that uses its IDs, and then all the files are, in one step.
 */
public record Ingestion(
    TableName name,
    Partitioning partitioning,
    SchemaChoice choice,
    Mode mode,
    Workers workers,
    Progress progress,
    Consumer<String> report) {

  private static final int MOST_NAMED = 10;

  /** What becomes of rows that the table has already. */
  public enum Mode {
    /** They are not loaded again. */
    ONCE,
    /** All of each input is added. */
    AGAIN,
    /** All of each input is loaded, in place of whatever its partitions hold. */
    OVERWRITE
  }

  /** Starts an empty list of bad records. */
  public interface RejectsOpener {
    Rejects open() throws IOException;
  }

  /** The inputs must be ones that can be read twice. */
  public void run(Inputs inputs, RejectsOpener opener, Catalog catalog) throws IOException {
    // Each attempt that is lost is another run's commit, so all the runs come to an end.
    while (true) {
      try (Rejects rejects = opener.open();
          WorkDirectory work = new WorkDirectory()) {
        if (attempt(inputs, rejects, catalog, work)) {
          return;
        }
      }
      report.accept("Table %s has changed meanwhile; converting again".formatted(name));
    }
  }

  /** False if another writer changed the table first, in which case nothing was added. */
  private boolean attempt(Inputs given, Rejects rejects, Catalog catalog, WorkDirectory work)
      throws IOException {
    CatalogTable planned = catalog.find(name).orElse(null);
    List<String> keys = partitionKeys(planned);
    Ledger ledger = planned == null ? null : new Ledger(planned);
    LoadPlan plan = new LoadPlan(given, scope(keys, given), mode != Mode.ONCE, planned, ledger);
    if (mode == Mode.ONCE) {
      rejects.keepEarlier();
    }
    Inputs inputs = given.withFiles(plan.parts()).withColumns(choice.fieldsOf(planned));
    var inference = new Inferring(inputs, rejects);
    View view =
        planned == null
            ? choice.forNewTable(name, inference)
            : choice.forTable(planned, inference, problem -> refuse(problem, inputs, rejects));
    Staged staged =
        stage(inputs.withConventions(inference.conventions), rejects, view, keys, plan, work);

    Optional<CatalogTable> found =
        planned == null ? create(catalog, view, keys) : catalog.find(name);
    if (found.isEmpty() || !(readsWhole(found.get(), view) || isUnchanged(found.get(), planned))) {
      return false;
    }
    CatalogTable table = found.get();
    // Converting takes long, and partitions may have come and gone.
    Ledger current = plan.parts().isEmpty() && ledger != null ? ledger : new Ledger(table);
    Publisher publisher = new Publisher(table, current, plan, mode);
    for (Load load : plan.loads()) {
      List<Staging.StagedFile> files =
          load.parts().stream().flatMap(part -> staged.files.filesOf(part).stream()).toList();
      for (Staging.StagedFile file : view.isByName() ? files : List.<Staging.StagedFile>of()) {
        Locations.requireHistoryOfPlace(
            current.partitions().directory(file.partition()).toString(), view);
      }
      publisher.add(load, files);
    }
    if (!table.reads(view) && !advance(catalog, table, view)) {
      return false;
    }
    // First, since no later run meets these bad records again.
    List<String> rejected = rejects.publish();
    if (!publisher.commit()) {
      return false;
    }
    Stream.of(staged.tally.lines(), rejected, publisher.report())
        .flatMap(List::stream)
        .forEach(report);
    return true;
  }

  /** What the run says of all its rows. */
  private List<String> scope(List<String> keys, Inputs inputs) {
    return Stream.concat(
            keys.stream().map(key -> partitioning.fixed().getOrDefault(key, "")),
            Stream.ofNullable(inputs.options().records()))
        .toList();
  }

  /**
   * A retype since the view was chosen was checked against the stored values, but not against
   * these.
   */
  private static boolean readsWhole(CatalogTable table, View view) {
    return table.reads(view)
        && (view.isByName()
            || Changes.between(view.history(), table.view().history()).stream()
                .noneMatch(
                    change ->
                        change instanceof Change.Alter alter
                            && alter.values() == Change.OldValues.PARTLY_CONVERTED));
  }

  /** Empty if another writer created it first. */
  private Optional<CatalogTable> create(Catalog catalog, View view, List<String> keys)
      throws IOException {
    try {
      CatalogTable table = catalog.create(name, view, keys);
      report.accept(
          "Created table %s with %s"
              .formatted(name, Amounts.count(view.columns().fields().size(), "column")));
      return Optional.of(table);
    } catch (IOException e) {
      if (catalog.find(name).isEmpty()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** False if another writer committed something else as that version. */
  private boolean advance(Catalog catalog, CatalogTable table, View view) throws IOException {
    try {
      table.commit(view.history());
      List<String> changes =
          Changes.between(table.view().history(), view.history()).stream()
              .filter(
                  change ->
                      !(change instanceof Change.Annotate || change instanceof Change.Comment))
              .map(Change::summary)
              .toList();
      CommitReport.lines(name, Optional.empty(), view.history()).forEach(report);
      if (!changes.isEmpty()) {
        report.accept("  " + Amounts.some(changes, MOST_NAMED));
      }
      return true;
    } catch (IOException | TulipException e) {
      Optional<CatalogTable> now = catalog.find(name);
      if (now.isPresent() && isUnchanged(now.get(), table)) {
        throw e;
      }
      return now.isPresent() && readsWhole(now.get(), view);
    }
  }

  private static boolean isUnchanged(CatalogTable now, @Nullable CatalogTable earlier) {
    return earlier != null && now.view().equals(earlier.view());
  }

  private List<String> partitionKeys(@Nullable CatalogTable table) {
    List<String> keys = table == null ? partitioning.keys() : table.partitionKeys();
    if (!Set.copyOf(keys).equals(Set.copyOf(partitioning.keys()))) {
      throw new TulipException(
              keys.isEmpty()
                  ? "it has no partitions; leave out --partition and --partition-from"
                  : "it is partitioned by %s; give each of these, and no other, a --partition or a --partition-from"
                      .formatted(String.join(", ", keys)))
          .in("table " + name);
    }
    return keys;
  }

  /** Infers when it is asked to, and keeps what the values have shown of their spelling. */
  private final class Inferring implements SchemaChoice.Inference {
    private final Inputs inputs;
    private final Rejects rejects;
    private Conventions conventions;

    Inferring(Inputs inputs, Rejects rejects) {
      this.inputs = inputs;
      this.rejects = rejects;
      conventions = inputs.options().conventions();
    }

    @Override
    public LoggingSchema continuing(String schemaName, StructType fields, CatalogTarget target)
        throws IOException {
      var inference = SchemaInference.of(inputs, workers, progress, rejects::foresee);
      LoggingSchema schema =
          inference.schema(schemaName, fields, Set.copyOf(partitioning.keys()), target);
      conventions = inference.conventions();
      if (!target.leftOut().isEmpty()) {
        report.accept(
            "Always null, so without a column until they have a value: "
                + Amounts.some(target.leftOut(), MOST_NAMED));
      }
      return schema;
    }
  }

  /** With somewhere to keep the records that do not fit, the others can still be loaded. */
  private void refuse(String problem, Inputs inputs, Rejects rejects) {
    if (!rejects.keepsRecords()) {
      throw new TulipException(problem);
    }
    inputs.notes().accept(problem);
  }

  private record Staged(Staging files, Tally tally) {}

  private Staged stage(
      Inputs inputs,
      Rejects rejects,
      View view,
      List<String> keys,
      LoadPlan plan,
      WorkDirectory work)
      throws IOException {
    try (BlockWriters writers = new BlockWriters(view, workers)) {
      Staging staging =
          new Staging(
              work,
              writers,
              partitioning.fixedValues(keys),
              () -> partitioning.newRouter(view, keys, inputs.options().conventions()),
              plan::wants);
      Tally tally = new Converter(inputs, view, workers, progress, rejects).run(staging);
      writers.drain();
      return new Staged(staging, tally);
    }
  }
}
