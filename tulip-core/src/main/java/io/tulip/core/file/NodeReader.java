package io.tulip.core.file;

import io.tulip.core.CorruptDataException;
import io.tulip.core.encoding.Decoder;
import io.tulip.core.plan.Skipped;
import io.tulip.core.plan.Source;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Wire;

/** Reads one node into a vector, batch by batch. */
abstract class NodeReader {
  final Block block;
  final Node node;
  final Decoder decoder;
  private final Presence presence;

  NodeReader(Block block, Node node) {
    this.block = block;
    this.node = node;
    Block.Chunk chunk = block.open(node);
    this.presence = chunk.presence();
    this.decoder = chunk.values();
  }

  static NodeReader of(Block block, Node node, String path, Source source, Skipped skipped) {
    Wire.require(source.wireType(), node.wireType(), path);
    return source.isNested()
        ? new NestedReader(block, node, path, source, skipped)
        : new ScalarReader(block, node);
  }

  /** The vector for a span of the parent's slots. */
  final Vector read(Span slots) {
    try {
      return readValues(presence.select(slots, takesGaps()));
    } catch (CorruptDataException e) {
      throw block.damaged(node, e.getMessage());
    }
  }

  /** The vector for a dense span of the node's own values. A reader takes one kind of span. */
  final Vector readPacked(Span values) {
    try {
      return readValues(values);
    } catch (CorruptDataException e) {
      throw block.damaged(node, e.getMessage());
    }
  }

  boolean takesGaps() {
    return false;
  }

  abstract Vector readValues(Span values);
}
