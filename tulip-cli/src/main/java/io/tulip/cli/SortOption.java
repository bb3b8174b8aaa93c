package io.tulip.cli;

import io.tulip.tables.sort.SortOrder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The order of the rows in the files that a command writes. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SortOption {

  @Option(
      names = "--sort-by",
      paramLabel = "FIELD,...",
      description = "Sort each file's rows by these fields, ascending and with NULLs first.")
  private @Nullable String fields;

  SortOrder order() {
    String text = fields;
    return text == null
        ? SortOrder.NONE
        : WrongCall.parsing("--sort-by", () -> SortOrder.parse(text));
  }
}
