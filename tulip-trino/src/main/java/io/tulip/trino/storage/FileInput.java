package io.tulip.trino.storage;

import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.StoreObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** A file on one of Trino's file systems, which counts what is read of it. */
public final class FileInput implements Input {
  private final TrinoInputFile file;
  private final TrinoInput input;
  private final long length;
  private final boolean isRemote;
  private long bytesRead;
  private long readNanos;

  FileInput(TrinoInputFile file) throws IOException {
    this.file = file;
    length = file.length();
    isRemote = file.location().scheme().filter(StoreObject::hasScheme).isPresent();
    input = file.newInput();
  }

  @Override
  public String name() {
    return file.location().toString();
  }

  @Override
  public long length() {
    return length;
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
