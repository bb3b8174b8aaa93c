package io.tulip.benchmarks.hive;

import org.jspecify.annotations.Nullable;

/** A hash of a value that does not depend on the objects that a format holds it in. */
public interface Digest {
  long NULL = 0x6e756c6c;

  long ofPresent(Object value);

  default long of(@Nullable Object value) {
    return value == null ? NULL : ofPresent(value);
  }

  /** Depends on the order of its arguments. */
  static long combine(long before, long next) {
    return Long.rotateLeft(before * 0x9e3779b97f4a7c15L, 29) + next;
  }
}
