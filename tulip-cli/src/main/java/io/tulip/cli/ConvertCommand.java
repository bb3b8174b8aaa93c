package io.tulip.cli;

import io.tulip.cli.convert.Conversion;
import io.tulip.cli.convert.Rejects;
import io.tulip.cli.infer.Survey;
import io.tulip.cli.output.Amounts;
import io.tulip.cli.records.Inputs;
import io.tulip.cli.storage.Draft;
import io.tulip.cli.storage.Locations;
import io.tulip.cli.storage.Place;
import io.tulip.cli.storage.WorkDirectory;
import io.tulip.cli.work.Workers;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.View;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "convert",
    description = "Make a Tulip file of JSON, CSV, TSV, Hive text or Avro.",
    footer = {
      "  tulip convert today.jsonl.gz -o today.tulip",
      "  tulip convert exports/ -o sales.tulip --schema sales.schema --rejects bad.jsonl"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConvertCommand implements Callable<Integer> {
  @ParentCommand private Tulip tulip;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      description = "The file to write. It appears only when it is whole.")
  private String output;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "A schema, a history or a .tulip file to write under (default: inferred).")
  private @Nullable String schema;

  @Option(names = "--rejects", paramLabel = "FILE", description = InputOptions.REJECTS_HELP)
  private @Nullable String rejectsFile;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    Console console = tulip.console();
    Inputs inputs = input.open(console);
    Place target = input.output(output, inputs);
    try (Workers workers = input.workers();
        WorkDirectory work = new WorkDirectory();
        Rejects rejects = input.rejects(rejectsFile, inputs);
        Draft draft = new Draft(target)) {
      View view;
      if (schema == null) {
        inputs = inputs.rereadable(work);
        Survey survey = Survey.of(inputs, workers, console.progress(), rejects::foresee);
        view = View.of(Evolution.start(survey.schema(InputOptions.nameAfter(output))));
      } else {
        view = SchemaFile.readView(schema);
        inputs = inputs.withColumns(view.columns());
      }
      Locations.requireHistoryOfPlace(output, view);
      long rows =
          new Conversion(inputs, view, workers, console.progress(), rejects).writeTo(draft.out());
      rejects.publish().forEach(console::say);
      draft.publish();
      console.say(
          "Wrote %s to %s (%s)"
              .formatted(Amounts.count(rows, "row"), target, Amounts.bytes(target.length())));
    }
    return ExitCode.OK;
  }
}
