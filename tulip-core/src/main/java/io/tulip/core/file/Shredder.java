package io.tulip.core.file;

import io.tulip.core.row.Trailer;
import io.tulip.core.schema.History;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Splits bare rows by their own field IDs and wire types. It needs no schema. */
final class Shredder {
  private final @Nullable History history;
  private final Cursor in = new Cursor();
  private final Trailer trailer = new Trailer();
  private int highestId;
  private int valueCount;

  /** With a history, it refuses rows that say they are of another schema. */
  Shredder(@Nullable History history) {
    this.history = history;
  }

  /** Returns the number of values. If the row is refused, a part of it may have been added. */
  int add(NodeBuilder root, byte[] row, int offset, int length) {
    int slot = root.count;
    if (!addInOrder(root, row, offset, length)) {
      root.truncate(slot);
      byte[] canonical = Canonicalizer.canonicalize(row, offset, length);
      addInOrder(root, canonical, 0, canonical.length);
    }
    return valueCount;
  }

  private boolean addInOrder(NodeBuilder root, byte[] row, int offset, int length) {
    in.startRow(row, offset, length);
    valueCount = 0;
    if (!addStruct(root, root.count, 0)) {
      return false;
    }
    in.requireEnd();
    // Scans never see a row whole, so this is the last chance to check it.
    if (highestId == RowMetadata.FIELD.id()) {
      trailer.check(row, offset, length, history);
    }
    return true;
  }

  /** Like the methods below, returns false on meeting fields that are not in ID order. */
  private boolean addStruct(NodeBuilder struct, int slot, int depth) {
    in.checkDepth(depth);
    int own = struct.count;
    struct.addSlot(slot);
    int lowestId = Short.MIN_VALUE;
    for (int id = 0, type; (type = in.readField(id)) != Wire.STOP; lowestId = id + 1) {
      id = in.fieldId();
      if (id < lowestId || !addValue(struct, id, type, own, depth + 1)) {
        return false;
      }
    }
    highestId = lowestId - 1;
    return true;
  }

  private boolean addValue(NodeBuilder parent, int id, int type, int slot, int depth) {
    valueCount++;
    if (type <= Wire.DOUBLE) {
      parent
          .child(id, type)
          .add(slot, type == Wire.DOUBLE ? in.readFixed64() : in.readInteger(type));
    } else if (type == Wire.BINARY || type == Wire.UUID) {
      int length = type == Wire.UUID ? Wire.UUID_BYTES : in.readLength();
      parent.child(id, type).addBytes(slot, in.array(), in.take(length), length);
    } else if (type == Wire.STRUCT) {
      return addStruct(parent.child(id, type), slot, depth);
    } else {
      return addContainer(parent, id, type, slot, depth);
    }
    return true;
  }

  private boolean addContainer(NodeBuilder parent, int id, int type, int slot, int depth) {
    in.checkDepth(depth);
    boolean isMap = type == Wire.MAP;
    int size = isMap ? in.readMap() : in.readList();
    int key = in.keyType();
    int element = in.elementType();
    NodeBuilder container = parent.child(id, isMap ? type : Node.tag(type, element));
    int first = container.addContainer(slot, size);
    for (int entry = first; entry < first + size; entry++) {
      if ((isMap && !addValue(container, 0, key, entry, Wire.elementDepth(depth, key)))
          || !addValue(
              container, isMap ? 1 : 0, element, entry, Wire.elementDepth(depth, element))) {
        return false;
      }
    }
    return true;
  }
}
