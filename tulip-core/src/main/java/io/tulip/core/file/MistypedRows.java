package io.tulip.core.file;

import io.tulip.core.CorruptDataException;
import io.tulip.core.encoding.Extents;
import io.tulip.core.plan.Column;
import io.tulip.core.plan.Skipped;
import io.tulip.core.plan.Source;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Wire;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Finds a block's rows in which a known ID has the wrong wire type, for a scan to step over. */
final class MistypedRows {
  private final Block block;
  private @Nullable CorruptDataException firstCause;

  private MistypedRows(Block block) {
    this.block = block;
  }

  /** Reports the rows, and sets aside the nodes that hold the wrong types. */
  static BitSet setAside(Block block, Source row, Skipped skipped) {
    MistypedRows search = new MistypedRows(block);
    BitSet rows = search.spoiledSlots(block.root, row, "");
    CorruptDataException cause = search.firstCause;
    if (cause != null) {
      cause.in(block.place());
      skipped.corrupt(cause, rows.cardinality());
    }
    return rows;
  }

  private BitSet spoiledSlots(Node node, Source source, String path) {
    BitSet values = spoiledValues(node, source, path);
    if (values.isEmpty()) {
      return values;
    }
    Presence presence = block.open(node).presence();
    BitSet slots = new BitSet();
    for (int slot = 0, value = 0; slot < node.slots(); slot++) {
      if (presence.has(slot)) {
        slots.set(slot, values.get(value++));
      }
    }
    return slots;
  }

  private BitSet spoiledValues(Node node, Source source, String path) {
    BitSet spoiled = new BitSet();
    try {
      Wire.require(source.wireType(), node.wireType(), path);
    } catch (CorruptDataException e) {
      firstCause = firstCause == null ? e : firstCause;
      block.setAside(node);
      spoiled.set(0, node.count());
      return spoiled;
    }
    for (Column column : source.children()) {
      for (Source feed : column.sources()) {
        for (Node child : node.children(feed.id())) {
          spoiled.or(spoiledSlots(child, feed, column.path()));
        }
      }
    }
    return source.isContainer() && !spoiled.isEmpty() ? owners(node, spoiled) : spoiled;
  }

  /** The containers that hold these entries. */
  private BitSet owners(Node node, BitSet entries) {
    long[] extents = block.scratch(node.count());
    new Extents(block.open(node).values(), node.entries()).read(0, node.count(), 0, extents);
    BitSet owners = new BitSet();
    for (int i = 0, entry = entries.nextSetBit(0); i < node.count() && entry >= 0; i++) {
      int end = ScalarVector.start(extents[i]) + ScalarVector.length(extents[i]);
      if (entry < end) {
        owners.set(i);
        entry = entries.nextSetBit(end);
      }
    }
    return owners;
  }
}
