package io.tulip.cli;

import io.tulip.cli.inspect.FileReport;
import io.tulip.core.file.TulipFile;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "meta",
    description = "Show a file's history, its blocks, and each field's share of the bytes.",
    footer = "  tulip meta today.tulip")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MetaCommand implements Callable<Integer> {
  @ParentCommand private Tulip tulip;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files, or directories of them.")
  private List<String> locations;

  @Override
  public Integer call() throws IOException {
    List<String> separator = List.of();
    for (Place place : Locations.files(locations)) {
      try (TulipFile file = TulipFile.open(place)) {
        tulip.console().print(separator);
        tulip.console().print(FileReport.of(file, place.length()));
      }
      separator = List.of("");
    }
    return ExitCode.OK;
  }
}
