package io.tulip.benchmarks.hive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Covers the number of rows, and the digests of evenly spaced ones in their order. It picks them by
 * their place in the table, so it is the same wherever a reader ends its batches.
 */
public final class Checksum {
  // A prime, so that the samples fall on every position in a batch.
  private static final int SAMPLE_STRIDE = 4_093;

  private final int stride;
  private int wantedIndex;
  private long rows;
  private long sum;

  private Checksum(int stride) {
    this.stride = stride;
  }

  public static Checksum ofEveryRow() {
    return new Checksum(1);
  }

  /** Cheap enough for a timed scan. */
  public static Checksum ofSample() {
    return new Checksum(SAMPLE_STRIDE);
  }

  public long over(List<Object> source, Digest digest) {
    source.forEach(row -> offer(row, digest));
    return value();
  }

  void offer(@Nullable Object row, Digest digest) {
    if (wantedIndex == 0) {
      add(digest.of(row));
    }
    advance(1);
  }

  /** The next row to {@link #add}, counted from the last {@link #advance}. */
  int wantedIndex() {
    return wantedIndex;
  }

  void add(long digest) {
    sum = Digest.combine(sum, digest);
    wantedIndex += stride;
  }

  void advance(int count) {
    rows += count;
    wantedIndex -= count;
  }

  long value() {
    return Digest.combine(sum, rows);
  }
}
