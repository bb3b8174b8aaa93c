package io.tulip.cli;

import io.tulip.tables.compact.Compaction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to compact a directory or a table: a {@code @Mixin}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompactOptions {

  @Option(
      names = "--target-size",
      paramLabel = "MB",
      description = "The most that is merged into one file (default: 256).")
  private int targetMegabytes = Compaction.Options.USUAL_MEGABYTES;

  @Option(
      names = "--level",
      paramLabel = "N",
      description = "Compress harder, from 1 to 19. Files at a lower level are written again.")
  private @Nullable Integer level;

  @Mixin private SortOption sort;

  Compaction.Options get() {
    return WrongCall.parsing(() -> Compaction.Options.asked(targetMegabytes, level, sort.order()));
  }
}
