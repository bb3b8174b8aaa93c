package io.tulip.cli;

import io.tulip.cli.compact.Compaction;
import io.tulip.cli.storage.Locations;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "compact",
    description = "Merge the small Tulip files of each directory into few.",
    footer = "  tulip compact tulip-warehouse/tables/events")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompactCommand implements Callable<Integer> {
  @ParentCommand private Tulip tulip;
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "A table's or a partition's directory.")
  private List<String> directories;

  @Option(
      names = "--target-size",
      paramLabel = "MB",
      description = "The most that is merged into one file (default: 256).")
  private int targetMegabytes = 256;

  @Override
  public Integer call() throws IOException {
    if (targetMegabytes < 1) {
      throw new ParameterException(spec.commandLine(), "--target-size must be at least 1");
    }
    Console console = tulip.console();
    Compaction compaction =
        new Compaction(targetMegabytes * 1_000_000L, console.progress(), console::say);
    for (String directory : directories) {
      compaction.run(Locations.place(directory));
    }
    return ExitCode.OK;
  }
}
