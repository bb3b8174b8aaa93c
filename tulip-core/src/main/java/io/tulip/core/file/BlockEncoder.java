package io.tulip.core.file;

import io.tulip.core.encoding.Deflater;
import io.tulip.core.encoding.Encoder;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Encodes the chunks of one block, and describes them as {@link Node}s. */
final class BlockEncoder {
  // Scratch memory is shared between writers, since a task may have hundreds of files open.
  private static final Map<Compression, Queue<SoftReference<BlockEncoder>>> IDLE =
      new ConcurrentHashMap<>();

  private final Deflater deflater;
  private final Encoder encoder;

  private BlockEncoder(Compression compression) {
    deflater = new Deflater(compression == Compression.ZSTD);
    encoder = new Encoder(deflater);
  }

  static Node encode(NodeBuilder root, Compression compression, WireBuffer chunks) {
    Queue<SoftReference<BlockEncoder>> idle =
        IDLE.computeIfAbsent(compression, unused -> new ConcurrentLinkedQueue<>());
    SoftReference<BlockEncoder> kept = idle.poll();
    BlockEncoder block =
        Objects.requireNonNullElseGet(
            kept == null ? null : kept.get(), () -> new BlockEncoder(compression));
    try {
      block.encoder.startBlock();
      return block.encode(root, root.count, chunks);
    } finally {
      block.deflater.close();
      idle.add(new SoftReference<>(block));
    }
  }

  private Node encode(NodeBuilder node, int slots, WireBuffer chunks) {
    int start = chunks.size();
    if (node.count < slots) {
      writePresence(node, slots, chunks);
    }
    int type = Node.wireType(node.tag());
    long[] extremes =
        switch (type) {
          case Wire.STRUCT -> node.values;
          case Wire.DOUBLE -> encoder.writeDoubles(node.values, node.count, chunks);
          case Wire.BINARY, Wire.UUID ->
              encoder.writeText(node.values, node.count, node.bytes, chunks);
          default -> encoder.writeIntegers(node.values, node.count, chunks);
        };
    int length = chunks.size() - start;
    int checksum = Layout.checksum(chunks.array(), start, length);
    Bounds bounds = Bounds.of(type, extremes, Math.min(node.count, extremes.length), node.bytes);
    List<Node> children = new ArrayList<>();
    node.children().forEach(child -> children.add(encode(child, node.childSlots(), chunks)));
    return new Node(
        node.id(),
        node.tag(),
        slots,
        node.count,
        node.entries,
        start,
        length,
        checksum,
        bounds,
        children);
  }

  private void writePresence(NodeBuilder node, int slots, WireBuffer chunks) {
    byte[] bitmap = new byte[Presence.bitmapBytes(slots)];
    for (int i = 0; i < node.count; i++) {
      int slot = node.slotOf(i);
      bitmap[slot >>> 3] |= (byte) (1 << (slot & 7));
    }
    deflater.writeSection(bitmap, bitmap.length, chunks);
  }
}
