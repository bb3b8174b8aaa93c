package io.tulip.cli;

import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.work.Workers;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "infer",
    description = "Print the schema that holds every value of some inputs.",
    footer = "  tulip schema infer today.jsonl.gz --name events > events.schema")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InferCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The schema's name (default: after the first input).")
  private @Nullable String name;

  @Option(names = "--rejects", paramLabel = "FILE", description = InputOptions.REJECTS_HELP)
  private @Nullable String rejectsFile;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    Console console = Tulip.consoleOf(spec);
    Inputs inputs = input.open(console);
    try (Workers workers = input.workers();
        Rejects rejects = input.rejects(rejectsFile, inputs)) {
      SchemaInference survey =
          SchemaInference.ofNoMoreThanNeeded(
              inputs, StructType.EMPTY, workers, console.progress(), rejects);
      LoggingSchema schema =
          survey.schema(name != null ? name : InputOptions.nameAfter(input.firstLocation()));
      rejects.publish().forEach(console::say);
      console.print(schema.toString().lines().toList());
    }
    return ExitCode.OK;
  }
}
