package io.tulip.cli;

import static io.tulip.cli.WrongCall.require;

import io.tulip.cli.hive.Hive;
import io.tulip.core.text.Amounts;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.migrate.Migration;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "migrate",
    description = {
      "Copy a text, Avro, ORC or Parquet table into a new Tulip table, and verify the copy.",
      "Run it again to resume or to catch up. It prints the statements that swap the names."
    },
    footer = {
      "  tulip table migrate page_views --to page_views_tulip",
      "  tulip table migrate logs.clicks --to logs.clicks_tulip --url jdbc:hive2://localhost:10000"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MigrateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SOURCE", description = "The table to copy, as NAME or DB.NAME.")
  private String source;

  @Option(
      names = "--to",
      paramLabel = "NAME",
      required = true,
      description = "The Tulip table to create.")
  private String target;

  @Option(
      names = "--batch-size",
      paramLabel = "MB",
      description =
          "How much of the source to take at once, in whole partitions (default: a twentieth, and at least 256).")
  private @Nullable Integer batchMegabytes;

  @ArgGroup private HiveOptions hiveOptions = new HiveOptions();

  @Override
  public Integer call() throws IOException, SQLException {
    require(batchMegabytes == null || batchMegabytes >= 0, "--batch-size cannot be negative");
    OptionalLong batchBytes =
        batchMegabytes == null
            ? OptionalLong.empty()
            : OptionalLong.of(batchMegabytes * 1_000_000L);
    Console console = Tulip.consoleOf(spec);
    Migration.Result result;
    try (Hive hive = hiveOptions.open();
        Connection connection = hive.connect()) {
      result =
          new Migration(
                  connection,
                  TableName.parse(source),
                  TableName.parse(target),
                  new Messages(console))
              .run(batchBytes);
    }
    // Only now, since the other end of a pipe may be waiting to use the same warehouse.
    console.say(
        "%s is up to date: %s in %s, with the counts and checksums of %s."
            .formatted(
                target,
                Amounts.count(result.rows(), "row"),
                Amounts.count(result.partitions(), "partition"),
                source));
    console.say(
        "Size: %s before, %s after."
            .formatted(Amounts.bytes(result.sourceBytes()), Amounts.bytes(result.targetBytes())));
    console.say(
        "These statements give it the name %s, and keep the source as %s:"
            .formatted(source, result.old()));
    console.print(result.swap().stream().map(sql -> sql + ";").toList());
    return ExitCode.OK;
  }

  private record Messages(Console console) implements Migration.Listener {
    @Override
    public Step start(String title, long bytes) {
      return console.progress().start(title, bytes);
    }

    @Override
    public void planned(int current, int toCopy, int toDrop) {
      console.say(
          String.format(
              Locale.ROOT,
              "%s to copy, %,d to drop, %,d up to date.",
              Amounts.count(toCopy, "partition"),
              toDrop,
              current));
    }

    @Override
    public void verified(int partitions, int ofPartitions, Duration copying, Duration checking) {
      console.say(
          String.format(
              Locale.ROOT,
              "Verified %,d of %,d (%.1f s to copy, %.1f s to check).",
              partitions,
              ofPartitions,
              copying.toMillis() / 1e3,
              checking.toMillis() / 1e3));
    }

    @Override
    public void warn(String message) {
      console.warn(message);
    }
  }
}
