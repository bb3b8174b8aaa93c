package io.tulip.logger.file;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Directories;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that is being written, and the journal from which {@link Recovery} can rebuild it. */
public final class PendingFile {
  private final LogFile file;
  private final JournalLock lock;
  private final JournalWriter journal;
  private final TulipWriter writer;
  private volatile boolean namesAreSynced;

  private PendingFile(LogFile file, JournalLock lock, History history) throws IOException {
    this.file = file;
    this.lock = lock;
    try {
      journal = new JournalWriter(lock.journal(), history);
      writer = new TulipWriter(Place.local(file.pending()).create(), View.of(history));
    } catch (IOException | RuntimeException e) {
      try (lock) {
        Files.deleteIfExists(file.pending());
        Files.deleteIfExists(file.journal());
        throw e;
      }
    }
  }

  public static PendingFile create(Path directory, History history) throws IOException {
    // Until the new journal is locked, another process may take it for a leftover and delete it.
    while (true) {
      LogFile file = LogFile.newIn(directory);
      JournalLock lock = JournalLock.tryToWrite(file);
      if (lock != null) {
        if (Files.exists(file.journal())) {
          return new PendingFile(file, lock, history);
        }
        lock.close();
      }
    }
  }

  public void write(byte[] row) throws IOException {
    // The writer goes first, since it may refuse the row.
    writer.write(row, 0, row.length);
    journal.append(row);
  }

  public long rowBytes() {
    return writer.rowBytes();
  }

  /** Makes the rows so far outlast the process. */
  public void flushJournal() throws IOException {
    journal.flush();
  }

  /** Makes the flushed rows outlast a power cut. Another thread may write meanwhile. */
  public void syncJournal() throws IOException {
    journal.sync();
    if (!namesAreSynced) {
      Directories.sync(file.directory());
      namesAreSynced = true;
    }
  }

  public void publish() throws IOException {
    journal.flush();
    writer.close();
    file.publish();
    Files.deleteIfExists(file.journal());
    lock.close();
  }

  /** Leaves what was written for recovery, and returns the report of the loss. */
  public IOException abandon(Exception cause) {
    IOException loss =
        new IOException(
            ("%d logged row(s) may be lost, as %s could not be completed: %s."
                    + " The next logger on this directory recovers those that were saved")
                .formatted(writer.rows(), file.pending(), cause),
            cause);
    try (lock) {
      writer.abort();
    } catch (IOException e) {
      loss.addSuppressed(e);
    }
    return loss;
  }
}
