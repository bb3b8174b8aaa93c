package io.tulip.core.row;

import io.tulip.core.plan.Source;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;

/** Decodes a list, a set or a map. */
final class ContainerDecoder extends NestedDecoder {
  ContainerDecoder(String path, Source source, UnknownIds unknown) {
    super(path, source, unknown);
  }

  @Override
  boolean append(Cursor cursor, int depth) {
    boolean isMap = wireType == Wire.MAP;
    int size = isMap ? cursor.readMap() : cursor.readList();
    if (size > 0) {
      if (isMap) {
        Wire.require(decoders[0].wireType, cursor.keyType(), path);
      }
      Wire.require(decoders[decoders.length - 1].wireType, cursor.elementType(), path);
    }
    appendSize(size, false);
    for (int i = 0; i < size; i++) {
      for (ValueDecoder part : decoders) {
        if (!part.append(cursor, Wire.elementDepth(depth, part.wireType))) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  void appendNull() {
    appendSize(0, true);
  }

  private void appendSize(int size, boolean isNull) {
    int index = extend(vector, isNull);
    int[] offsets = ((ContainerVector) vector).offsets;
    offsets[index + 1] = offsets[index] + size;
  }
}
