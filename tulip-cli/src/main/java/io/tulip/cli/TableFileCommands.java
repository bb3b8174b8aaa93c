package io.tulip.cli;

import io.tulip.tables.compact.Compaction;
import io.tulip.tables.compact.TableCompaction;
import io.tulip.tables.condition.Condition;
import io.tulip.tables.erase.Deletion;
import io.tulip.tables.erase.Purge;
import io.tulip.tables.hive.WholeHiveTable;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subcommands of {@code table} that replace its files. */
final class TableFileCommands {
  private static final String DRY_RUN_HELP = "Only count; change nothing.";

  private TableFileCommands() {}

  @Command(
      name = "delete",
      description = "Remove the rows that meet a condition from a table's files.",
      footer = "  tulip table delete events --where 'user.id = 42' --dry-run")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Delete extends TableSubcommand {
    @Option(
        names = "--where",
        paramLabel = "CONDITION",
        required = true,
        description = "The rows to remove, written as in SQL.")
    private String where;

    @Option(names = "--dry-run", description = DRY_RUN_HELP)
    private boolean isDryRun;

    @Override
    void run() throws IOException, SQLException {
      Condition condition = WrongCall.parsing("--where", () -> Condition.parse(where));
      onTable(
          (hive, name) ->
              new Deletion(new WholeHiveTable(hive, name), console().swapper())
                  .run(condition, isDryRun));
    }
  }

  @Command(
      name = "purge",
      description = "Remove the values of dropped fields from a table's files, for good.",
      footer = "  tulip table purge events --dry-run")
  static final class PurgeFields extends TableSubcommand {
    @Option(names = "--dry-run", description = DRY_RUN_HELP)
    private boolean isDryRun;

    @Override
    void run() throws IOException, SQLException {
      onTable(
          (hive, name) ->
              new Purge(new WholeHiveTable(hive, name), console().swapper()).run(isDryRun));
    }
  }

  @Command(
      name = "compact",
      description = "Merge the small files of each of a table's partitions and buckets.",
      footer = "  tulip table compact events --sort-by user.id,ts")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Compact extends TableSubcommand {
    @Mixin private CompactOptions options;

    @Override
    void run() throws IOException, SQLException {
      Compaction.Options chosen = options.get();
      onTable(
          (hive, name) ->
              new TableCompaction(new WholeHiveTable(hive, name), console().swapper()).run(chosen));
    }
  }
}
