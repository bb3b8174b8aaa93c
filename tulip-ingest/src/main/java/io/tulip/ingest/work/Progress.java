package io.tulip.ingest.work;

import java.util.function.LongConsumer;

/** Hears how far each step of a run has come. */
public interface Progress {
  Progress HIDDEN = (title, total) -> bytes -> {};

  /** {@code bytes} is negative if it is not known. */
  Step start(String title, long bytes);

  /** Takes the number of bytes in each stretch that has been read. */
  interface Step extends LongConsumer, AutoCloseable {
    @Override
    default void close() {}
  }
}
