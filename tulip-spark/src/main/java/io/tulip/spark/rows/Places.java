package io.tulip.spark.rows;

import io.tulip.core.wire.Bytes;
import java.util.Arrays;

/** Some of a vector's entries, each with the offset at which an {@link UnsafeLayout} writes it. */
final class Places {
  int[] entries = {};
  int[] offsets = {};
  int count;

  /** Empties the list, and makes room for so many. */
  void clear(int room) {
    count = 0;
    reserve(room);
  }

  void reserve(int more) {
    if (more > entries.length - count) {
      int length = Bytes.grownLength(entries.length, (long) count + more);
      entries = Arrays.copyOf(entries, length);
      offsets = Arrays.copyOf(offsets, length);
    }
  }

  void add(int entry, int offset) {
    set(count++, entry, offset);
  }

  void set(int index, int entry, int offset) {
    entries[index] = entry;
    offsets[index] = offset;
  }
}
