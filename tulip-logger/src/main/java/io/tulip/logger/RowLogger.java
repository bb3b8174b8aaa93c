package io.tulip.logger;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;

/**
 * Sends rows somewhere, from any number of threads, and drops none silently. A value that cannot be
 * encoded, or is too large, is refused by {@link #log}, and the logger goes on. Once a row that was
 * accepted is lost, every later call fails and says so, {@link #close} too.
 */
public interface RowLogger<T> extends Closeable, Flushable {
  /** The value is encoded before this returns, so it can be changed and logged again. */
  void log(T value) throws IOException;

  /** Returns once every row logged so far is where its readers find it. */
  @Override
  void flush() throws IOException;

  /** Flushes, and then refuses further rows. */
  @Override
  void close() throws IOException;
}
