package io.tulip.core.file;

import io.tulip.core.CorruptDataException;
import io.tulip.core.encoding.Extents;
import io.tulip.core.plan.Column;
import io.tulip.core.plan.Skipped;
import io.tulip.core.plan.Source;
import io.tulip.core.vector.Conformance;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Wire;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks all of a block ahead of its readers, and finds the rows that they must step over: those in
 * which a known ID has the wrong wire type, or a value that its type cannot hold.
 */
final class SpoiledRows {
  final BitSet rows;

  private final Block block;
  private @Nullable CorruptDataException firstCause;

  /** Fails if the block is damaged. Sets aside the nodes that have the wrong wire types. */
  SpoiledRows(Block block, Source row) throws IOException {
    this.block = block;
    block.loadAll();
    var unusedDecoding = new Assembler(block, block.root);
    block.closeChunks();
    rows = spoiledSlots(block.root, row, "");
    block.closeChunks();
  }

  /** Gives the first cause and the number of rows, if there are any. */
  void report(ObjLongConsumer<CorruptDataException> listener) {
    if (firstCause != null) {
      firstCause.in(block.place());
      listener.accept(firstCause, rows.cardinality());
    }
  }

  private BitSet spoiledSlots(Node node, Source source, String path) {
    BitSet values = spoiledValues(node, source, path);
    Conformance type = source.boxed() ? null : Conformance.of(source.type(), path);
    if (type != null && !block.isSetAside(node)) {
      findMisfits(
          node.count(),
          type,
          () -> NodeReader.of(block, node, path, source, Skipped.IGNORED),
          values);
    }
    return slotsOf(node, values);
  }

  /** Goes batch by batch, with a second reader that goes through a bad batch value by value. */
  private void findMisfits(
      int values, Conformance type, Supplier<NodeReader> readers, BitSet found) {
    NodeReader batches = readers.get();
    NodeReader singles = null;
    Span span = new Span();
    for (int from = 0; from < values; from += Scan.BATCH_ROWS) {
      int end = Math.min(values, from + Scan.BATCH_ROWS);
      span.setDense(from, end - from);
      if (!type.admits(batches.readPacked(span))) {
        firstCause = firstCause == null ? type.refusal() : firstCause;
        singles = singles == null ? readers.get() : singles;
        for (int value = from; value < end; value++) {
          span.setDense(value, 1);
          if (!type.admits(singles.readPacked(span))) {
            found.set(value);
          }
        }
      }
    }
  }

  private BitSet slotsOf(Node node, BitSet values) {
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
