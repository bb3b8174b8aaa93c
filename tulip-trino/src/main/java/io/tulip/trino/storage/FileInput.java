package io.tulip.trino.storage;

import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.spi.TrinoException;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.StoreObject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** A file on one of Trino's file systems, which counts what is read of it. */
public final class FileInput implements Input {
  private final TrinoFileSystem files;
  private final ListedFile listed;
  private final TrinoInputFile file;
  private final TrinoInput input;
  private final boolean isRemote;
  private long bytesRead;
  private long readNanos;

  FileInput(TrinoFileSystem files, ListedFile listed) throws IOException {
    this.files = files;
    this.listed = listed;
    Instant modified = Instant.ofEpochMilli(requireAsListed().modifiedMillis());
    file = files.newInputFile(listed.location(), listed.length(), modified);
    isRemote = listed.location().scheme().filter(StoreObject::hasScheme).isPresent();
    input = file.newInput();
  }

  /**
   * Fails if the file is gone, or another has taken its name. An object store serves the other's
   * bytes even to an open input, where they look like damage.
   */
  public FileStamp requireAsListed() throws IOException {
    FileStamp now =
        new TrinoPlace(files, listed.location())
            .stamp()
            .filter(stamp -> stamp.length() == listed.length())
            .orElseThrow(() -> FileStamp.gone(listed.path()));
    FileStamp.requireAsListed(listed.path(), listed.modifiedMillis(), now.modifiedMillis());
    return now;
  }

  /** A failure to read as Trino's, or the file's replacement if that is behind it. */
  public TrinoException failure(Exception cause) {
    try {
      var unused = requireAsListed();
    } catch (IOException replaced) {
      return TulipFiles.failure(
          replaced instanceof FileNotFoundException ? replaced : cause, name());
    }
    return TulipFiles.failure(cause, name());
  }

  @Override
  public String name() {
    return file.location().toString();
  }

  @Override
  public long length() {
    return listed.length();
  }

  @Override
  public boolean isRemote() {
    return isRemote;
  }

  @Override
  public void read(long position, byte[] into, int offset, int count) throws IOException {
    long start = System.nanoTime();
    input.readFully(position, into, offset, count);
    count(count, start);
  }

  @Override
  public void readAll(SortedMap<Long, byte[]> ranges) throws IOException {
    if (!isRemote || ranges.size() == 1) {
      Input.super.readAll(ranges);
      return;
    }
    long start = System.nanoTime();
    List<Integer> lengths =
        Parallel.map(Parallel.REQUESTS, List.copyOf(ranges.entrySet()), this::readApart);
    count(lengths.stream().mapToLong(Integer::longValue).sum(), start);
  }

  public long bytesRead() {
    return bytesRead;
  }

  public long readNanos() {
    return readNanos;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  /** One input need not be safe for several threads. */
  private int readApart(Map.Entry<Long, byte[]> range) throws IOException {
    byte[] bytes = range.getValue();
    try (TrinoInput own = file.newInput()) {
      own.readFully(range.getKey(), bytes, 0, bytes.length);
    }
    return bytes.length;
  }

  private void count(long bytes, long startNanos) {
    bytesRead += bytes;
    readNanos += System.nanoTime() - startNanos;
  }
}
