package io.tulip.core.wire;

import java.util.Map;
import java.util.TreeMap;

/**
 * Rewrites a row with its fields in ID order and only the last of duplicates. Nearly all rows come
 * that way, so readers assume it and turn here when they find otherwise.
 */
public final class Canonicalizer {
  private final Cursor in = new Cursor();
  private final WireBuffer out = WireBuffer.forRow();

  private record Found(int type, long mark) {}

  private Canonicalizer() {}

  public static byte[] canonicalize(byte[] row, int offset, int length) {
    Canonicalizer canonicalizer = new Canonicalizer();
    canonicalizer.in.startRow(row, offset, length);
    canonicalizer.copyStruct(0);
    canonicalizer.in.requireEnd();
    return canonicalizer.out.toByteArray();
  }

  private void copyStruct(int depth) {
    Map<Integer, Found> fields = new TreeMap<>();
    for (int id = 0, type; (type = in.readField(id)) != Wire.STOP; ) {
      id = in.fieldId();
      fields.put(id, new Found(type, in.mark()));
      in.skip(type, depth + 1);
    }
    long end = in.mark();
    int previousId = 0;
    for (Map.Entry<Integer, Found> entry : fields.entrySet()) {
      Found field = entry.getValue();
      in.rewind(field.mark);
      if (field.type == Wire.BOOL) {
        out.writeBooleanField(previousId, entry.getKey(), in.readInteger(Wire.BOOL) != 0);
      } else {
        out.writeField(previousId, entry.getKey(), field.type);
        copy(field.type, depth + 1);
      }
      previousId = entry.getKey();
    }
    in.rewind(end);
    out.writeStop();
  }

  private void copy(int type, int depth) {
    switch (type) {
      case Wire.DOUBLE -> out.writeFixed64(in.readFixed64());
      case Wire.UUID -> out.writeRaw(in.array(), in.take(Wire.UUID_BYTES), Wire.UUID_BYTES);
      case Wire.BINARY -> {
        int length = in.readLength();
        out.writeBinary(in.array(), in.take(length), length);
      }
      case Wire.STRUCT -> copyStruct(depth);
      case Wire.LIST, Wire.SET -> {
        int size = in.readList();
        int element = in.elementType();
        out.writeList(size, element);
        for (int i = 0; i < size; i++) {
          copy(element, Wire.elementDepth(depth, element));
        }
      }
      case Wire.MAP -> {
        int size = in.readMap();
        int key = in.keyType();
        int value = in.elementType();
        out.writeMap(size, key, value);
        for (int i = 0; i < size; i++) {
          copy(key, Wire.elementDepth(depth, key));
          copy(value, Wire.elementDepth(depth, value));
        }
      }
      default -> out.writeInteger(type, in.readInteger(type));
    }
  }
}
