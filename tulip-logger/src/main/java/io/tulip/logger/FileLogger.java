package io.tulip.logger;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.tulip.core.TulipException;
import io.tulip.logger.file.PendingFile;
import io.tulip.logger.file.Recovery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Logs to a directory of Tulip files, each of which appears only once it is complete. The open file
 * is completed when the JVM exits. After a crash, the next logger on the directory recovers it, but
 * for at most the last second's rows.
 */
public final class FileLogger<T> implements RowLogger<T> {
  private static final Duration FLUSH_INTERVAL = Duration.ofMillis(200);
  private static final Duration SYNC_INTERVAL = Duration.ofMillis(500);
  private static final Duration RECOVERY_INTERVAL = Duration.ofMinutes(1);

  private final Codec<T> codec;
  private final Path directory;
  private final long maxBytes;
  private final Duration maxAge;
  private final Thread shutdownHook = new Thread(this::beforeExit, "tulip-file-logger-exit");
  // A thread for each of the three intervals, so that a slow sync or recovery delays no flush.
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(3, FileLogger::daemon);

  private volatile @Nullable PendingFile file;
  private @Nullable ScheduledFuture<?> deadline;
  private @Nullable IOException loss;
  private volatile boolean exiting;
  private boolean closed;

  private interface Step {
    void run(PendingFile file) throws IOException;
  }

  /**
   * Creates the directory if it is missing, and recovers the rows that dead loggers left there.
   *
   * @param maxBytes a file ends when its rows have this many bytes, before compression
   * @param maxAge or this long after its first row, even if no other comes
   */
  public FileLogger(Codec<T> codec, Path directory, long maxBytes, Duration maxAge)
      throws IOException {
    if (maxBytes <= 0 || maxAge.isNegative() || maxAge.isZero()) {
      throw new IllegalArgumentException("a file's size and age must be above zero");
    }
    this.codec = codec;
    this.directory = Files.createDirectories(directory);
    this.maxBytes = maxBytes;
    this.maxAge = maxAge;
    Recovery.recoverAll(directory, maxAge);

    timer.setRemoveOnCancelPolicy(true);
    repeat(FLUSH_INTERVAL, () -> attempt(PendingFile::flushJournal));
    repeat(SYNC_INTERVAL, this::syncJournal);
    repeat(RECOVERY_INTERVAL, () -> Recovery.recoverAll(directory, maxAge));
    try {
      Runtime.getRuntime().addShutdownHook(shutdownHook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  @Override
  public void log(T value) throws IOException {
    append(codec.encode(value));
  }

  /** Ends the current file, so call it seldom. */
  @Override
  public synchronized void flush() throws IOException {
    publish(file);
    requireNoLoss();
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try {
      flush();
    } finally {
      timer.shutdown();
      removeShutdownHook();
    }
  }

  private synchronized void append(byte[] row) throws IOException {
    requireNoLoss();
    if (closed) {
      throw new IOException("cannot log to " + directory + ": the logger is closed");
    }
    PendingFile current = file != null ? file : open();
    try {
      current.write(row);
    } catch (TulipException refused) {
      // Only this row is at fault, and the file keeps the others.
      throw refused;
    } catch (IOException | RuntimeException e) {
      lose(current, e);
    }
    if (current.rowBytes() >= maxBytes) {
      publish(current);
    } else if (exiting) {
      // The JVM may halt at any moment now.
      attempt(PendingFile::flushJournal);
    }
    requireNoLoss();
  }

  private PendingFile open() throws IOException {
    PendingFile opened = PendingFile.create(directory, codec.history());
    file = opened;
    deadline = timer.schedule(() -> publish(opened), NANOSECONDS.convert(maxAge), NANOSECONDS);
    return opened;
  }

  /** The timer may come for a file that has just ended by size. */
  private synchronized void publish(@Nullable PendingFile due) {
    if (file == due) {
      attempt(
          current -> {
            current.publish();
            forgetFile();
          });
    }
  }

  /** Leaves the logger open, since the application's own hooks may still be logging. */
  private synchronized void beforeExit() {
    exiting = true;
    try {
      flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Holds no lock, so that logging goes on while the disk works. */
  private void syncJournal() {
    PendingFile current = file;
    if (current != null) {
      try {
        current.syncJournal();
      } catch (IOException e) {
        lose(current, e);
      }
    }
  }

  /** Does a step to the open file, if there is one. */
  private synchronized void attempt(Step step) {
    PendingFile current = file;
    if (current != null) {
      try {
        step.run(current);
      } catch (IOException | RuntimeException e) {
        lose(current, e);
      }
    }
  }

  /** A sync also fails if its file has just been published, which is no loss. */
  private synchronized void lose(PendingFile failed, Exception cause) {
    if (file == failed) {
      loss = failed.abandon(cause);
      forgetFile();
    }
  }

  private void forgetFile() {
    file = null;
    requireNonNull(deadline).cancel(false);
  }

  private void requireNoLoss() throws IOException {
    if (loss != null) {
      throw new IOException(loss.getMessage(), loss);
    }
  }

  private void removeShutdownHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook will find nothing to do.
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each task handles its own failures.
  private void repeat(Duration interval, Runnable task) {
    timer.scheduleWithFixedDelay(task, interval.toNanos(), interval.toNanos(), NANOSECONDS);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "tulip-file-logger");
    thread.setDaemon(true);
    return thread;
  }
}
