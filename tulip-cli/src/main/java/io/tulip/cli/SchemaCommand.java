package io.tulip.cli;

import io.tulip.core.TulipException;
import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.hadoop.Locations;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.VersionLog;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "schema",
    subcommands = {InferCommand.class, ExportCommand.class},
    description = "Commit and inspect the versions of a schema in a repository.",
    footer = {
      "  tulip schema apply page_views.schema --repo schemas",
      "  tulip schema log page_views --repo schemas"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SchemaCommand {
  @ParentCommand private Tulip tulip;

  @Command(
      description = "Commit a schema file as the next version, and say what changes.",
      footer = {
        "  tulip schema apply page_views.schema --repo schemas",
        "  tulip schema apply page_views.schema --repo schemas --dry-run"
      })
  void apply(
      @Parameters(paramLabel = "FILE", description = "The schema: names and types.") String file,
      @Mixin RepositoryOption repository,
      @Mixin ChangeOptions change)
      throws IOException {
    Evolution evolution = change.evolution();
    boolean dryRun = change.isDryRun;
    Repository.Proposal result;
    try {
      LoggingSchema schema = LoggingSchema.parse(Locations.readSchema(file));
      result =
          dryRun
              ? repository.open().propose(schema, evolution)
              : repository.open().apply(schema, evolution);
    } catch (TulipException e) {
      throw e.in(file);
    }
    History history = result.after();
    String outcome =
        !result.isChange() ? "No change: still" : dryRun ? "Would commit" : "Committed";
    print("%s %s v%d".formatted(outcome, history.name(), history.version()), result.changes());
  }

  @Command(
      description = "Print a history: every field that the schema ever had, with its ID.",
      footer = {
        "  tulip schema show page_views --repo schemas --version 2",
        "  tulip schema show page_views --repo schemas --editable"
      })
  void show(
      @Parameters(paramLabel = "NAME", description = "The schema.") String name,
      @Mixin RepositoryOption repository,
      @Option(names = "--version", paramLabel = "N", description = "Default: the newest.")
          @Nullable Integer version,
      @Option(names = "--editable", description = "Print a schema file to edit and apply instead.")
          boolean editable)
      throws IOException {
    History history = repository.history(name, version);
    tulip
        .console()
        .print((editable ? LoggingSchema.of(history) : history).toString().lines().toList());
  }

  @Command(
      description = "Say what each version changed, the newest first.",
      footer = "  tulip schema log page_views --repo schemas")
  void log(
      @Parameters(paramLabel = "NAME", description = "The schema.") String name,
      @Mixin RepositoryOption repository)
      throws IOException {
    tulip
        .console()
        .print(
            VersionLog.of(
                repository.history(name, null),
                version -> repository.history(name, version),
                Purges.NONE));
  }

  @Command(
      description = "Say what changed between two versions.",
      footer = "  tulip schema diff page_views --repo schemas --from 1 --to 3")
  void diff(
      @Parameters(paramLabel = "NAME", description = "The schema.") String name,
      @Mixin RepositoryOption repository,
      @Option(names = "--from", paramLabel = "N", description = "Default: the one before --to.")
          @Nullable Integer from,
      @Option(names = "--to", paramLabel = "N", description = "Default: the newest.")
          @Nullable Integer to)
      throws IOException {
    History after = repository.history(name, to);
    History before =
        repository.history(name, from != null ? from : Math.max(1, after.version() - 1));
    if (before.version() > after.version()) {
      throw new TulipException("--from is later than --to; swap them");
    }
    List<String> changes = Changes.describe(before, after);
    print(
        "v%d to v%d%s"
            .formatted(before.version(), after.version(), changes.isEmpty() ? ": no change" : ""),
        changes);
  }

  private void print(String title, List<String> changes) throws IOException {
    tulip.console().print(VersionLog.entry(title, changes));
  }
}
