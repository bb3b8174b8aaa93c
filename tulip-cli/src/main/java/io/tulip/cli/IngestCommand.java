package io.tulip.cli;

import static io.tulip.cli.WrongCall.require;

import io.tulip.cli.hive.Hive;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.work.WorkDirectory;
import io.tulip.ingest.work.Workers;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.hive.HiveCatalog;
import io.tulip.tables.load.Ingestion;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import io.tulip.tables.sort.SortOrder;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "ingest",
    description =
        "Add JSON, CSV, log lines, Hive text, Avro, Parquet or ORC to a table, which is created or evolved to fit.",
    footer = {
      "  tulip ingest today.jsonl.gz --table events --partition ds=2027-01-02",
      "  tulip ingest logs/ --table events --partition-from ds=ts --rejects bad.jsonl",
      "  tulip ingest /var/log/nginx --table hits --pattern combined --partition-from ds=time"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class IngestCommand implements Callable<Integer> {

  @ParentCommand private Tulip tulip;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      required = true,
      description = "The table, as NAME or DB.NAME.")
  private String table;

  @Option(
      names = "--partition",
      paramLabel = "KEY=VALUE",
      description = "The partition of all the rows. Repeat it for each key.")
  private List<String> fixed = new ArrayList<>();

  @Option(
      names = "--partition-from",
      paramLabel = "KEY=FIELD",
      description = "Take a key's value from each row: FIELD, day(FIELD) or hour(FIELD).")
  private List<String> fromFields = new ArrayList<>();

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "The schema to start from, if the table has to be created.")
  private @Nullable String schema;

  @Option(
      names = "--keep-schema",
      description = "Infer and change nothing: a record that does not fit is bad.")
  private boolean keepSchema;

  @Option(names = "--again", description = "Add all of an input, even if the table has it.")
  private boolean again;

  @Option(
      names = "--overwrite",
      description = "Replace the partitions that the input has rows for.")
  private boolean overwrite;

  @Mixin private SortOption sort;

  @Option(names = "--rejects", paramLabel = "FILE", description = InputOptions.REJECTS_HELP)
  private @Nullable String rejectsFile;

  @ArgGroup private HiveOptions hiveOptions = new HiveOptions();
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException, SQLException {
    Console console = tulip.console();
    Partitioning partitioning = WrongCall.parsing(() -> Partitioning.parse(fixed, fromFields));
    Ingestion.Mode mode = mode();
    SortOrder order = sort.order();
    SchemaChoice choice =
        new SchemaChoice(
            keepSchema ? SchemaChoice.Policy.KEEP : SchemaChoice.Policy.EVOLVE,
            schema == null ? null : SchemaFile.readSchema(schema));
    try (Workers workers = input.workers();
        WorkDirectory work = new WorkDirectory()) {
      // Before Hive is opened, since the other end of a pipe may be using the same warehouse.
      Inputs inputs = input.open(console).rereadable(work);
      try (Hive hive = hiveOptions.open();
          Connection connection = hive.connect()) {
        new Ingestion(
                TableName.parse(table),
                partitioning,
                choice,
                mode,
                order,
                workers,
                console.progress(),
                console::say)
            .run(inputs, () -> input.rejects(rejectsFile, inputs), new HiveCatalog(connection));
      }
    }
    return ExitCode.OK;
  }

  private Ingestion.Mode mode() {
    require(!again || !overwrite, "--again and --overwrite exclude each other");
    return overwrite
        ? Ingestion.Mode.OVERWRITE
        : again ? Ingestion.Mode.AGAIN : Ingestion.Mode.ONCE;
  }
}
