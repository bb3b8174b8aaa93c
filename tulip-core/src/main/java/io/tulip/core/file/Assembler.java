package io.tulip.core.file;

import io.tulip.core.CorruptDataException;
import io.tulip.core.TulipException;
import io.tulip.core.encoding.Extents;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts one node's values back on the wire, in order: the reverse of {@link Shredder}. */
final class Assembler {
  private final Block block;
  private final Node node;
  private final Presence presence;
  private final long[] values;
  private final byte[] bytes;
  private final Assembler[] children;
  private final @Nullable FieldIndex fields;
  private int next;

  Assembler(Block block, Node node) {
    this.block = block;
    this.node = node;
    Block.Chunk chunk = block.open(node);
    presence = chunk.presence();

    values = new long[node.wireType() == Wire.STRUCT ? 0 : node.count()];
    try {
      if (Node.isContainer(node.wireType())) {
        new Extents(chunk.values(), node.entries()).read(0, values.length, 0, values);
      } else {
        chunk.values().read(0, values.length, values);
      }
    } catch (CorruptDataException e) {
      throw block.damaged(node, e.getMessage());
    }
    bytes = chunk.values().bytes();
    children =
        node.children().stream()
            .map(child -> new Assembler(block, child))
            .toArray(Assembler[]::new);
    fields =
        node.wireType() == Wire.STRUCT && FieldIndex.paysFor(node)
            ? new FieldIndex(node, Arrays.stream(children).map(child -> child.presence).toList())
            : null;
  }

  boolean hasNext() {
    return next < node.count();
  }

  /** Of the root: replaces the buffer's content with the next row. */
  void writeRow(WireBuffer row) {
    row.clear();
    try {
      writeNext(row);
    } catch (CorruptDataException e) {
      throw e;
    } catch (TulipException tooLarge) {
      throw block.damaged(node, tooLarge.problem());
    }
  }

  private void writeNext(WireBuffer out) {
    int index = next++;
    int type = node.wireType();
    long value = type == Wire.STRUCT ? 0 : values[index];
    int start = ScalarVector.start(value);
    int length = ScalarVector.length(value);
    switch (type) {
      case Wire.STRUCT -> writeFields(index, out);
      case Wire.DOUBLE -> out.writeFixed64(value);
      case Wire.BINARY -> out.writeBinary(bytes, start, length);
      case Wire.UUID -> out.writeRaw(bytes, start, length);
      case Wire.LIST, Wire.SET, Wire.MAP -> writeEntries(start, length, out);
      default -> out.writeInteger(type, value);
    }
  }

  private void writeFields(int slot, WireBuffer out) {
    int previousId = 0;
    if (fields == null) {
      for (Assembler field : children) {
        if (field.presence.has(slot)) {
          previousId = field.writeAsField(previousId, out);
        }
      }
    } else {
      for (int i = fields.start(slot); i < fields.end(slot); i++) {
        previousId = children[fields.child(i)].writeAsField(previousId, out);
      }
    }
    out.writeStop();
  }

  /** Writes the next value with a field's header, and returns the field's ID. */
  private int writeAsField(int previousId, WireBuffer out) {
    if (node.wireType() == Wire.BOOL) {
      out.writeBooleanField(previousId, node.id(), values[next++] != 0);
    } else {
      out.writeField(previousId, node.id(), node.wireType());
      writeNext(out);
    }
    return node.id();
  }

  private void writeEntries(int first, int size, WireBuffer out) {
    boolean isMap = node.wireType() == Wire.MAP;
    if (!isMap) {
      out.writeList(size, node.elementType());
    } else if (size == 0) {
      out.writeMap(0, Wire.STOP, Wire.STOP);
    } else {
      out.writeMap(size, part(0, first).node.wireType(), part(1, first).node.wireType());
    }
    for (int slot = first; slot < first + size; slot++) {
      part(0, slot).writeNext(out);
      if (isMap) {
        part(1, slot).writeNext(out);
      }
    }
  }

  private Assembler part(int id, int slot) {
    for (Assembler child : children) {
      if (child.node.id() == id && child.presence.has(slot)) {
        return child;
      }
    }
    throw block.damaged(node, "one of its entries has no value");
  }
}
