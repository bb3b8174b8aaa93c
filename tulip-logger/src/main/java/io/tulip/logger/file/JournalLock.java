package io.tulip.logger.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/**
 * An open journal, locked by the logger that writes or recovers it. The operating system frees the
 * lock when the process dies.
 *
 * <p>POSIX also frees it when the process closes any other descriptor of the file, so a JVM must
 * not even open a journal that it has locked. A system property marks those, since a static field
 * would be hidden from a copy of this class in another class loader.
 */
final class JournalLock implements Closeable {
  private final String property;
  private final RandomAccessFile journal;
  private boolean closed;

  private JournalLock(String property, RandomAccessFile journal) {
    this.property = property;
    this.journal = journal;
  }

  /** Creates the journal if it is missing. Returns null if another logger has it. */
  static @Nullable JournalLock tryToWrite(LogFile file) throws IOException {
    return tryLock(file, false);
  }

  /** As above, but needs no right to write, and creates nothing. */
  static @Nullable JournalLock tryToRead(LogFile file) throws IOException {
    return tryLock(file, true);
  }

  private static @Nullable JournalLock tryLock(LogFile file, boolean shared) throws IOException {
    String property = "io.tulip.logger.locked." + file.name();
    if (System.getProperties().putIfAbsent(property, "true") != null) {
      return null;
    }
    RandomAccessFile journal = null;
    boolean locked = false;
    try {
      journal = new RandomAccessFile(file.journal().toFile(), shared ? "r" : "rw");
      locked = journal.getChannel().tryLock(0, Long.MAX_VALUE, shared) != null;
      return locked ? new JournalLock(property, journal) : null;
    } finally {
      if (!locked) {
        release(property, journal);
      }
    }
  }

  RandomAccessFile journal() {
    return journal;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      release(property, journal);
    }
  }

  private static void release(String property, @Nullable Closeable journal) throws IOException {
    try {
      if (journal != null) {
        journal.close();
      }
    } finally {
      System.clearProperty(property);
    }
  }
}
