package io.tulip.cli.convert;

import io.tulip.cli.records.InputFile;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a conversion's rows go. Only {@link #newRouter} is called by the workers. */
public interface Destination {
  /** Gives a row's partition, or throws a {@link Misfit}. It serves one thread. */
  default Function<WireBuffer, List<String>> newRouter() {
    return row -> List.of();
  }

  /** If not null, it is given the bytes of the next input. */
  default @Nullable MessageDigest newDigest() {
    return null;
  }

  void add(List<String> partition, Rows rows) throws IOException;

  /** All the rows of an input have been added, and none of the next. */
  default void endInput(InputFile input, @Nullable MessageDigest content) throws IOException {}
}
