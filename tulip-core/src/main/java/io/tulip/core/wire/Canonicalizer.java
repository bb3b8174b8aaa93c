package io.tulip.core.wire;

import io.tulip.core.Internal;
import java.util.Arrays;

/**
 * Rewrites a row with its fields in ID order and only the last of duplicates. Nearly all rows come
 * that way, so readers assume it and turn here when they find otherwise.
 */
@Internal
public final class Canonicalizer {
  private final Cursor in = new Cursor();
  private final WireBuffer out = WireBuffer.forRow();

  // For each field of the structs that are open: its sort key, and where its value is.
  private long[] keys = new long[16];
  private long[] marks = new long[16];
  private int fieldCount;

  public static byte[] canonicalize(byte[] row, int offset, int length) {
    return new Canonicalizer().rewrite(row, offset, length).toByteArray();
  }

  /** The result holds until the next call. */
  WireBuffer rewrite(byte[] row, int offset, int length) {
    out.clear();
    fieldCount = 0;
    in.startRow(row, offset, length);
    copyStruct(0);
    in.requireEnd();
    return out;
  }

  private void copyStruct(int depth) {
    int first = fieldCount;
    for (int id = 0, type; (type = in.readField(id)) != Wire.STOP; in.skip(type, depth + 1)) {
      id = in.fieldId();
      addField(id, type);
    }
    long end = in.mark();
    int last = fieldCount;
    Arrays.sort(keys, first, last);
    for (int i = first, previousId = 0; i < last; i++) {
      int id = (int) (keys[i] >> 32);
      if (i + 1 == last || keys[i + 1] >> 32 != id) {
        in.rewind(marks[(int) keys[i] >>> 4]);
        copyField(previousId, id, (int) keys[i] & 15, depth);
        previousId = id;
      }
    }
    fieldCount = first;
    in.rewind(end);
    out.writeStop();
  }

  /** A key orders by ID and then by arrival, and has the type in its lowest bits. */
  private void addField(int id, int type) {
    if (fieldCount == keys.length) {
      keys = Arrays.copyOf(keys, 2 * fieldCount);
      marks = Arrays.copyOf(marks, 2 * fieldCount);
    }
    keys[fieldCount] = (long) id << 32 | (long) fieldCount << 4 | type;
    marks[fieldCount++] = in.mark();
  }

  private void copyField(int previousId, int id, int type, int depth) {
    if (type == Wire.BOOL) {
      out.writeBooleanField(previousId, id, in.readInteger(Wire.BOOL) != 0);
    } else {
      out.writeField(previousId, id, type);
      copy(type, depth + 1);
    }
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
