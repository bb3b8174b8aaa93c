package io.tulip.cli;

import io.tulip.hadoop.Locations;
import io.tulip.tables.compact.Compaction;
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

  @Option(
      names = "--unbucketed",
      description = "The table has no buckets: also merge files such as 000000_0 and 000001_0.")
  private boolean unbucketed;

  @Override
  public Integer call() throws IOException {
    if (targetMegabytes < 1) {
      throw new ParameterException(spec.commandLine(), "--target-size must be at least 1");
    }
    Console console = tulip.console();
    var options = new Compaction.Options(targetMegabytes * 1_000_000L, !unbucketed);
    Compaction compaction = new Compaction(options, console.progress(), console::say);
    for (String directory : directories) {
      compaction.run(Locations.place(directory));
    }
    return ExitCode.OK;
  }
}
