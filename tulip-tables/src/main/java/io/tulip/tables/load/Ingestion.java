package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.text.Amounts;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.convert.BlockWriters;
import io.tulip.ingest.convert.Converter;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.WorkDirectory;
import io.tulip.ingest.work.Workers;
import io.tulip.tables.catalog.Catalog;
import io.tulip.tables.catalog.CatalogPartition;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.CommitReport;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run. Nothing in the table changes until every record has been converted. The version is
 * committed before any file that uses its IDs, and a new partition is registered last.
 *
 * @param again whether to add inputs that the table has already
 */
public record Ingestion(
    TableName name,
    Partitioning partitioning,
    SchemaChoice choice,
    boolean again,
    Workers workers,
    Progress progress,
    Consumer<String> report) {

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
    Inputs inputs = given.withColumns(choice.columnsOf(planned));
    SchemaChoice.Inference inference =
        (schema, columns, landing) -> infer(inputs, rejects, schema, columns, landing);
    View view =
        planned == null
            ? choice.forNewTable(name, inference)
            : choice.forTable(planned, inference, problem -> refuse(problem, inputs, rejects));
    Map<List<String>, List<StagedFile>> staged = stage(inputs, rejects, view, keys, work);

    Optional<CatalogTable> found =
        planned == null ? create(catalog, view, keys) : catalog.find(name);
    if (found.isEmpty() || !(found.get().reads(view) || isUnchanged(found.get(), planned))) {
      return false;
    }
    CatalogTable table = found.get();
    List<Delivery> deliveries = new ArrayList<>();
    for (Map.Entry<List<String>, List<StagedFile>> entry : staged.entrySet()) {
      List<StagedFile> files =
          again ? entry.getValue().stream().map(StagedFile::asNew).toList() : entry.getValue();
      CatalogPartition partition = table.partition(entry.getKey());
      if (view.isByName()) {
        Locations.requireHistoryOfPlace(partition.location(), view);
      }
      deliveries.add(Delivery.plan(partition, files));
    }
    if (!table.reads(view) && !advance(catalog, table, view)) {
      return false;
    }
    rejects.publish().forEach(report);
    for (Delivery delivery : deliveries) {
      delivery.carryOut().forEach(report);
    }
    if (deliveries.isEmpty()) {
      report.accept("Added no rows to " + name);
    }
    return true;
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
      CommitReport.lines(name, Optional.of(table.view().history()), view.history()).forEach(report);
      return true;
    } catch (IOException | TulipException e) {
      Optional<CatalogTable> now = catalog.find(name);
      if (now.isPresent() && isUnchanged(now.get(), table)) {
        throw e;
      }
      return now.isPresent() && now.get().reads(view);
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

  private LoggingSchema infer(
      Inputs inputs, Rejects rejects, String schemaName, StructType columns, CatalogTarget landing)
      throws IOException {

    LoggingSchema schema =
        SchemaInference.of(inputs, workers, progress, rejects::foresee)
            .schema(schemaName, columns, Set.copyOf(partitioning.keys()), landing);
    if (!landing.leftOut().isEmpty()) {
      report.accept(
          "Always null, so without a column until they have a value: "
              + String.join(", ", landing.leftOut()));
    }
    return schema;
  }

  /** With somewhere to keep the records that do not fit, the others can still be loaded. */
  private void refuse(String problem, Inputs inputs, Rejects rejects) {
    if (!rejects.keepsRecords()) {
      throw new TulipException(problem);
    }
    inputs.notes().accept(problem);
  }

  private Map<List<String>, List<StagedFile>> stage(
      Inputs inputs, Rejects rejects, View view, List<String> keys, WorkDirectory work)
      throws IOException {
    try (BlockWriters writers = new BlockWriters(view, workers)) {
      Staging staging =
          new Staging(
              work,
              writers,
              partitioning.fixedValues(keys),
              () -> partitioning.newRouter(view, keys, inputs.options().conventions().dates()));
      new Converter(inputs, view, workers, progress, rejects).run(staging);
      writers.drain();
      return staging.byPartition();
    }
  }
}
