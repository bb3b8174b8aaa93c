package io.tulip.tables.migrate;

import io.tulip.tables.swap.Bins;
import java.util.List;

/** Cuts a list of partitions or values into as many as one statement should name. */
final class Chunks {
  // A Derby metastore overflows its stack when it adds a thousand partitions.
  private static final int SIZE = 250;

  private Chunks() {}

  static <T> List<List<T>> of(List<T> all) {
    return Bins.fill(all, item -> 1, SIZE);
  }
}
