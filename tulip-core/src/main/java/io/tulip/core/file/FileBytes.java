package io.tulip.core.file;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.storage.Input;
import java.io.EOFException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An input with some of its bytes in memory: its end, which covers most footers and all of a small
 * file, and whatever has been fetched ahead.
 */
final class FileBytes implements Input {
  private static final int MIN_TAIL_BYTES = 32 << 10;
  private static final int MAX_TAIL_BYTES = 1 << 20;
  // A footer, with its copies of the directories, is seldom a larger part of its file.
  private static final int FILE_PER_TAIL = 1024;

  private final Input input;
  private final long tailOffset;
  private final NavigableMap<Long, byte[]> kept = new TreeMap<>();
  private final NavigableMap<Long, byte[]> passing = new TreeMap<>();
  private byte @Nullable [] tail;
  private long keptBytes;
  private long passingBytes;

  /** Some bytes of the file. */
  record Range(long position, int length) {}

  FileBytes(Input input) {
    this.input = input;
    long tailBytes =
        Math.max(MIN_TAIL_BYTES, Math.min(MAX_TAIL_BYTES, input.length() / FILE_PER_TAIL));
    tailOffset = Math.max(0, input.length() - tailBytes);
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public long length() {
    return input.length();
  }

  @Override
  public boolean isRemote() {
    return input.isRemote();
  }

  /** As many of these bytes as the file has. */
  byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, Math.min(length, length() - position))];
    if (bytes.length > 0) {
      read(position, bytes, 0, bytes.length);
    }
    return bytes;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    Map.Entry<Long, byte[]> held = find(position, length);
    if (held != null) {
      System.arraycopy(held.getValue(), (int) (position - held.getKey()), into, offset, length);
    } else if (position < tailOffset) {
      fetch(position + length, () -> input.read(position, into, offset, length));
    } else {
      byte[] bytes = new byte[(int) (length() - tailOffset)];
      fetch(length(), () -> input.read(tailOffset, bytes, 0, bytes.length));
      tail = bytes;
      System.arraycopy(bytes, (int) (position - tailOffset), into, offset, length);
    }
  }

  /** From now on, these stand in for the bytes at their offsets. */
  void keep(Map<Long, byte[]> copies) {
    copies.forEach((position, bytes) -> hold(kept, position, bytes));
    keptBytes = bytesIn(kept);
  }

  /** Fetches, side by side, those that are not in memory. They stay until {@link #release}. */
  void prefetch(List<Range> ranges) throws IOException {
    fetchMissing(ranges).forEach((position, bytes) -> hold(passing, position, bytes));
    passingBytes = bytesIn(passing);
  }

  /** As above, for good. */
  void prefetchAndKeep(List<Range> ranges) throws IOException {
    keep(fetchMissing(ranges));
  }

  long heldBytes() {
    return (tail == null ? 0 : tail.length) + keptBytes + passingBytes;
  }

  void release() {
    passing.clear();
    passingBytes = 0;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private static long bytesIn(Map<Long, byte[]> ranges) {
    return ranges.values().stream().mapToLong(range -> range.length).sum();
  }

  /** A range inside the new one would hide the rest of it from a search. */
  private static void hold(NavigableMap<Long, byte[]> ranges, long position, byte[] bytes) {
    ranges.subMap(position, position + bytes.length).clear();
    ranges.put(position, bytes);
  }

  private Map.@Nullable Entry<Long, byte[]> find(long position, int length) {
    Map.Entry<Long, byte[]> held = findIn(kept, position, length);
    if (held == null && tail != null && position >= tailOffset) {
      return Map.entry(tailOffset, tail);
    }
    return held != null ? held : findIn(passing, position, length);
  }

  private static Map.@Nullable Entry<Long, byte[]> findIn(
      NavigableMap<Long, byte[]> ranges, long position, int length) {
    Map.Entry<Long, byte[]> held = ranges.floorEntry(position);
    return held != null && position + length <= held.getKey() + held.getValue().length
        ? held
        : null;
  }

  private Map<Long, byte[]> fetchMissing(List<Range> ranges) throws IOException {
    List<Range> missing =
        ranges.stream()
            .filter(range -> range.length > 0 && find(range.position, range.length) == null)
            .sorted(Comparator.comparingLong(Range::position))
            .toList();
    SortedMap<Long, byte[]> fetched = new TreeMap<>();
    long end = 0;
    for (int next = 0; next < missing.size(); ) {
      long start = missing.get(next).position;
      end = start;
      for (; next < missing.size() && joins(start, end, missing.get(next)); next++) {
        end = Math.max(end, missing.get(next).position + missing.get(next).length);
      }
      fetched.put(start, new byte[(int) (end - start)]);
    }
    if (!fetched.isEmpty()) {
      fetch(end, () -> input.readAll(fetched));
    }
    return fetched;
  }

  private static boolean joins(long start, long end, Range next) {
    return next.position < end
        || (next.position - end <= Block.MAX_GAP && end - start < Limits.MAX_BLOCK_BYTES);
  }

  private interface Fetch {
    void run() throws IOException;
  }

  private void fetch(long end, Fetch fetch) throws IOException {
    try {
      fetch.run();
    } catch (EOFException e) {
      // As an IOException this would name no file, and some engines take it for the rows' end.
      throw new TulipException(
              "the file shrank to below offset %d while it was read; run this again".formatted(end),
              e)
          .in(name());
    }
  }
}
