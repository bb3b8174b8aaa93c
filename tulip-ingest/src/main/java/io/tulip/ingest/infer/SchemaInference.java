package io.tulip.ingest.infer;

import io.tulip.core.TulipException;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.records.BadRecord;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.Pass;
import io.tulip.ingest.records.Records;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.ScalarParsers;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Receiver;
import io.tulip.ingest.work.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is known of the records so far, and the schema that holds them. */
public final class SchemaInference {
  private final ValueSummary rows = new ValueSummary();
  private final Conventions conventions;
  private final Consumer<String> notes;

  /** What one batch holds. Batches can be examined apart, in other threads or processes. */
  public static final class Finding implements Serializable {
    private static final long serialVersionUID = 1;

    private final ValueSummary rows = new ValueSummary();
  }

  private record Examined(Finding finding, List<BadRecord> bad) {}

  /** {@code notes} hears of what is decided for the user. */
  public SchemaInference(Conventions conventions, Consumer<String> notes) {
    this.conventions = conventions;
    this.notes = notes;
  }

  /** Reads all the inputs. A record that cannot be read has no say, and goes to {@code bad}. */
  public static SchemaInference of(
      Inputs inputs, Workers workers, Progress progress, Receiver<BadRecord> bad)
      throws IOException {
    var inference = new SchemaInference(inputs.options().conventions(), inputs.notes());
    try (Pass pass = new Pass(inputs, workers, progress, "Reading")) {
      pass.readAll(
          records -> new Examined(inference.examine(records), records.bad()),
          examined -> {
            inference.add(examined.finding);
            for (BadRecord record : examined.bad) {
              bad.accept(record);
            }
          });
    }
    return inference;
  }

  /** Thread-safe, and changes nothing here. */
  public Finding examine(Records records) {
    ScalarParsers parsers = new ScalarParsers(conventions, records.typing().cells());
    // A bad record may have left its first half in the summary.
    while (true) {
      Finding finding = new Finding();
      finding.rows.declare(records.typing().declared());
      if (records.visit(record -> finding.rows.observe(records.tape(), record, parsers, 0))) {
        return finding;
      }
    }
  }

  /** In the order of the input, which is that of the columns. */
  public void add(Finding finding) {
    rows.merge(finding.rows);
  }

  /** The schema of the input by itself. */
  public LoggingSchema schema(String name) {
    return schema(name, chooser(null).struct("", rows.object(), StructType.EMPTY, Set.of()));
  }

  /**
   * The schema of a table that has the input added to it.
   *
   * @param reserved the names of the partition columns
   */
  public LoggingSchema schema(
      String name, StructType present, Set<String> reserved, TargetTable table) {
    return schema(name, chooser(table).struct("", rows.object(), present, reserved));
  }

  private static LoggingSchema schema(String name, StructType fields) {
    if (fields.fields().isEmpty()) {
      throw new TulipException("the input has no fields to make a schema of");
    }
    return new LoggingSchema(name, fields, Map.of());
  }

  private TypeChooser chooser(@Nullable TargetTable table) {
    return new TypeChooser(conventions.dates() != Conventions.Dates.TEXT, notes, table);
  }
}
