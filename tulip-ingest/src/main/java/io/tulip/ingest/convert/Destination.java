package io.tulip.ingest.convert;

import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.records.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a conversion's rows go. Only {@link #newRouter} is called by the workers. */
public interface Destination {
  /**
   * Gives a bare row's partition, or throws a {@link Misfit}. It serves one thread. Null if all
   * rows go to one place, which is then given no partition.
   */
  default @Nullable Function<WireBuffer, List<String>> newRouter() {
    return null;
  }

  void add(InputFile input, List<String> partition, EncodedRows rows) throws IOException;

  /** All the rows of an input have been added, and none of the next. */
  default void endInput(InputFile input) throws IOException {}
}
