package io.tulip.core.file;

import java.util.List;

/** For each value of a struct, the children that have a value in it, in their order. */
final class FieldIndex {
  // Asking every child about every value is quicker until it finds less than one in this many.
  private static final int SPARSE = 8;

  private final int[] ends;
  private final int[] children;

  FieldIndex(Node struct, List<Presence> fields) {
    int slots = struct.count();
    ends = new int[slots];
    for (Presence field : fields) {
      for (int slot = field.next(0, slots); slot < slots; slot = field.next(slot + 1, slots)) {
        ends[slot]++;
      }
    }
    // Each count becomes its slot's start, which filling then moves to its end.
    int total = 0;
    for (int slot = 0; slot < slots; slot++) {
      int count = ends[slot];
      ends[slot] = total;
      total += count;
    }
    children = new int[total];
    for (int child = 0; child < fields.size(); child++) {
      Presence field = fields.get(child);
      for (int slot = field.next(0, slots); slot < slots; slot = field.next(slot + 1, slots)) {
        children[ends[slot]++] = child;
      }
    }
  }

  static boolean paysFor(Node struct) {
    long values = struct.children().stream().mapToLong(Node::count).sum();
    return values * SPARSE < (long) struct.count() * struct.children().size();
  }

  int start(int slot) {
    return slot == 0 ? 0 : ends[slot - 1];
  }

  int end(int slot) {
    return ends[slot];
  }

  /** The child at a position from {@link #start} to {@link #end}. */
  int child(int position) {
    return children[position];
  }
}
