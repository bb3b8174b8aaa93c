package io.tulip.cli.output;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one result, in memory that does not grow with the number of rows. */
public interface RowPrinter {
  void print(List<@Nullable String> row) throws IOException;

  /** Prints whatever is still held back, once the result is known to be whole. */
  default void finish() throws IOException {}
}
