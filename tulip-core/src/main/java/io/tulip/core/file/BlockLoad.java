package io.tulip.core.file;

import io.tulip.core.Limits;

/** Holds a block that is being filled to the limits by which readers refuse one. */
final class BlockLoad {
  private int nodes;

  // As of the last exact count.
  private long values;
  private long slots;
  private long product;

  int nodes() {
    return nodes;
  }

  void addNode() {
    if (nodes == Limits.MAX_PATHS) {
      throw new BlockOverflow(Limits.MAX_PATHS, "different paths of field IDs");
    }
    nodes++;
  }

  /** Starts a block. The nodes that are kept for it must be added again. */
  void clear() {
    nodes = 0;
    slots = 0;
    product = 0;
  }

  /** Call after each row, with no less than the number of values so far. */
  void check(NodeBuilder root, long valueBound) {
    // A new value adds at most a slot to each node, and a new node at most a slot for each value.
    long newProduct = nodes * (valueBound + root.count);
    if (valueBound <= Limits.MAX_VALUES && slots + newProduct - product <= Limits.MAX_SLOTS) {
      return;
    }
    values = 0;
    slots = 0;
    product = newProduct;
    count(root);
    if (values > Limits.MAX_VALUES) {
      throw new BlockOverflow(Limits.MAX_VALUES, "values");
    }
    if (slots > Limits.MAX_SLOTS) {
      throw new BlockOverflow(Limits.MAX_SLOTS, "values and absent fields");
    }
  }

  private void count(NodeBuilder parent) {
    for (NodeBuilder child : parent.allChildren()) {
      if (child.count > 0) {
        values += child.count;
        slots += parent.childSlots();
        count(child);
      }
    }
  }
}
