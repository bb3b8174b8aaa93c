package io.tulip.core.sink;

import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;

/** Finds a key that is stored like an earlier one of its map. Its arrays serve map after map. */
public final class DistinctKeys {
  /** So many are compared one by one, which is quicker than hashing them. */
  private static final int FEW = 16;

  private final WireBuffer stored = new WireBuffer();
  private int[] starts = new int[FEW];
  private int[] ends = new int[FEW];
  private int count;

  // Open addressing over the first so many slots, each of which holds a key's index plus one.
  private int[] table = {};
  private int slots;

  public void clear() {
    stored.clear();
    count = 0;
    slots = 0;
  }

  /** Returns false if an equal key has been added. The writer is that of the map's keys. */
  public <T> boolean add(T key, ValueWriter<T> writer) {
    int start = stored.size();
    writer.write(key, stored.sink());
    return add(stored.array(), start, stored.size());
  }

  private boolean add(byte[] bytes, int start, int end) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    int key = count++;
    starts[key] = start;
    ends[key] = end;
    if (key >= FEW) {
      return addToTable(bytes, key);
    }
    for (int other = 0; other < key; other++) {
      if (areEqual(bytes, key, other)) {
        return false;
      }
    }
    return true;
  }

  private boolean addToTable(byte[] bytes, int key) {
    if (2 * key >= slots) {
      slots = 4 * key;
      if (table.length < slots) {
        table = new int[slots];
      }
      Arrays.fill(table, 0, slots, 0);
      for (int other = 0; other < key; other++) {
        insert(bytes, other);
      }
    }
    return insert(bytes, key);
  }

  private boolean insert(byte[] bytes, int key) {
    long hash = 0;
    for (int at = starts[key]; at < ends[key]; at++) {
      hash = (hash + bytes[at]) * 0x9e3779b97f4a7c15L;
    }
    int slot = (int) (hash >>> 32) & (slots - 1);
    for (; table[slot] != 0; slot = (slot + 1) & (slots - 1)) {
      if (areEqual(bytes, key, table[slot] - 1)) {
        return false;
      }
    }
    table[slot] = key + 1;
    return true;
  }

  private boolean areEqual(byte[] bytes, int one, int other) {
    return bytes[ends[one] - 1] == bytes[ends[other] - 1]
        && Arrays.equals(bytes, starts[one], ends[one], bytes, starts[other], ends[other]);
  }
}
