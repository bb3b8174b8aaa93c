package io.tulip.core.wire;

import io.tulip.core.CorruptDataException;
import io.tulip.core.Internal;
import io.tulip.core.Limits;
import java.util.Arrays;
import java.util.Objects;

/**
 * Reads compact-protocol values from an array without allocating. Every length is checked against
 * the bytes that are left. Callers keep the previous field ID of each struct, so there is no stack.
 */
@Internal
public final class Cursor {
  private static final int NO_BOOLEAN = -1;

  // The type that each nibble stands for. A test for FALSE would mispredict on every other flag.
  private static final long TYPES = 0x00dcba9876543110L;

  private byte[] bytes = Bytes.EMPTY;
  private int start;
  private int position;
  private int end;
  private int fieldId;
  private int keyType;
  private int elementType;
  // A field's header holds its boolean, whereas an element's has a byte of its own.
  private int headerBoolean = NO_BOOLEAN;

  public Cursor() {}

  public Cursor(byte[] bytes, int offset, int length) {
    reset(bytes, offset, length);
  }

  public void reset(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    start = offset;
    position = offset;
    end = offset + length;
    headerBoolean = NO_BOOLEAN;
  }

  /** As {@link #reset}, within the limits on a row. */
  public void startRow(byte[] bytes, int offset, int length) {
    RowLimits.check(bytes, offset, length);
    reset(bytes, offset, length);
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  /** Goes on from an offset that the caller has seen to be within the bytes. */
  public void moveTo(int offset) {
    position = offset;
  }

  public int remaining() {
    return end - position;
  }

  /** Where the cursor is, for {@link #rewind}. */
  public long mark() {
    return (long) headerBoolean << 32 | position;
  }

  public void rewind(long mark) {
    headerBoolean = (int) (mark >> 32);
    position = (int) mark;
  }

  /** Reads a field's header and returns its type, or {@link Wire#STOP}. */
  public int readField(int previousId) {
    int header = readUnsignedByte();
    if (header == Wire.STOP) {
      return Wire.STOP;
    }
    int delta = header >>> 4;
    fieldId = delta == 0 ? readI16() : previousId + delta;
    if (fieldId > Short.MAX_VALUE) {
      throw malformed("a field ID is out of range");
    }
    int type = checkedType(header & 15);
    if (type == Wire.BOOL) {
      headerBoolean = header & 1;
    }
    return type;
  }

  /** The ID in the header that was read last. */
  public int fieldId() {
    return fieldId;
  }

  /** Reads a list's or set's header and returns its size. */
  public int readList() {
    int header = readUnsignedByte();
    elementType = checkedType(header & 15);
    return header >>> 4 == 15 ? readLength() : checkedLength(header >>> 4);
  }

  /** Reads a map's header and returns its size. An empty map has no types. */
  public int readMap() {
    int size = readLength();
    if (size > 0) {
      int types = readUnsignedByte();
      keyType = checkedType(types >>> 4);
      elementType = checkedType(types & 15);
    }
    return size;
  }

  public int keyType() {
    return keyType;
  }

  /** The type of the elements or values in the container header that was read last. */
  public int elementType() {
    return elementType;
  }

  /** Reads a boolean as 0 or 1, or an integer of any width. */
  public long readInteger(int type) {
    return switch (type) {
      case Wire.BOOL -> readBoolean();
      case Wire.I8 -> (byte) readUnsignedByte();
      case Wire.I16 -> readI16();
      case Wire.I32 -> readI32();
      default -> readI64();
    };
  }

  public long readI64() {
    long zigzag = readVarintAsWord();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public int readI32() {
    long value = readI64();
    if (value != (int) value) {
      throw malformed("an i32 is out of range");
    }
    return (int) value;
  }

  public long readFixed64() {
    return Bytes.loadLong(bytes, take(Long.BYTES));
  }

  public int readFixed32() {
    return Bytes.loadInt(bytes, take(Integer.BYTES));
  }

  /** Reads a count of bytes or elements, each of which takes at least one of the bytes left. */
  public int readLength() {
    return checkedLength(readVarint());
  }

  /** Reads a count that the bytes left do not bound. */
  public int readCount(int max) {
    long count = readVarint();
    if (count < 0 || count > max) {
      throw malformed("a count of " + Long.toUnsignedString(count) + " is more than " + max);
    }
    return (int) count;
  }

  public byte[] readBinary() {
    int length = readLength();
    int offset = take(length);
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  /** Moves past some bytes and returns where in {@link #array} they start. */
  public int take(int length) {
    int offset = position;
    if (length > end - offset) {
      throw endsEarly();
    }
    position = offset + length;
    return offset;
  }

  public int readUnsignedByte() {
    if (position >= end) {
      throw endsEarly();
    }
    return bytes[position++] & 0xff;
  }

  public long readVarint() {
    int at = position;
    if (at < end && bytes[at] >= 0) {
      position = at + 1;
      return bytes[at];
    }
    return readVarintAsWord();
  }

  /** For values that are often longer than a byte, where testing for one would mispredict. */
  private long readVarintAsWord() {
    int at = position;
    if (bytes.length - at < Long.BYTES) {
      return readRestOfVarint(0, 0, at);
    }
    // Eight bytes at once, since a loop mispredicts where a varint ends.
    long word = Bytes.loadLong(bytes, at);
    long lastBytes = ~word & Varints.MORE_BITS;
    // One store after the branches lets the JIT keep the position in a register.
    int after;
    long value;
    if (lastBytes == 0) {
      value = readLongVarint(Varints.gather(word), at + Long.BYTES);
      after = position;
    } else {
      after = at + 1 + (Long.numberOfTrailingZeros(lastBytes) >>> 3);
      if (after > end) {
        throw endsEarly();
      }
      value = Varints.gather(word & (lastBytes ^ (lastBytes - 1)));
    }
    position = after;
    return value;
  }

  /** Random IDs take nine or ten bytes, by a coin's toss. */
  private long readLongVarint(long low, int at) {
    if (end - at < 2 || ((bytes[at] >> 31) & (bytes[at + 1] ^ 1)) != 0) {
      return readRestOfVarint(low, Varints.BITS_PER_WORD, at);
    }
    position = at + 1 + (bytes[at] >>> 31);
    return low | (long) bytes[at] << Varints.BITS_PER_WORD;
  }

  private long readRestOfVarint(long value, int shift, int at) {
    for (; at < end; shift += 7) {
      int next = bytes[at++];
      if (shift == 63 && (next & ~1) != 0) {
        throw malformed("a number has more than 64 bits");
      }
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
    throw endsEarly();
  }

  /** Moves past a value at a nesting depth; the row's own fields are at depth 1. */
  public void skip(int type, int depth) {
    switch (type) {
      case Wire.DOUBLE -> take(Double.BYTES);
      case Wire.BINARY -> take(readLength());
      case Wire.UUID -> take(Wire.UUID_BYTES);
      case Wire.STRUCT -> {
        checkDepth(depth);
        for (int id = 0, field; (field = readField(id)) != Wire.STOP; ) {
          id = fieldId;
          skip(field, depth + 1);
        }
      }
      case Wire.LIST, Wire.SET, Wire.MAP -> {
        checkDepth(depth);
        int size = type == Wire.MAP ? readMap() : readList();
        int key = keyType;
        int element = elementType;
        for (int i = 0; i < size; i++) {
          if (type == Wire.MAP) {
            skip(key, Wire.elementDepth(depth, key));
          }
          skip(element, Wire.elementDepth(depth, element));
        }
      }
      default -> readInteger(type);
    }
  }

  /** Call on entering a struct or a container. */
  public void checkDepth(int depth) {
    if (depth > Limits.MAX_NESTING) {
      throw malformed("values nest deeper than the limit of " + Limits.MAX_NESTING);
    }
  }

  public void requireEnd() {
    if (position != end) {
      throw malformed(remaining() + " bytes follow the end");
    }
  }

  public CorruptDataException malformed(String problem) {
    return new CorruptDataException(
        "malformed at byte " + (position - start) + " of " + (end - start) + ": " + problem);
  }

  private int readBoolean() {
    int value = headerBoolean;
    if (value != NO_BOOLEAN) {
      headerBoolean = NO_BOOLEAN;
      return value;
    }
    value = readUnsignedByte();
    if (value > Wire.FALSE) {
      throw malformed("a boolean is " + value);
    }
    return value & 1;
  }

  private int readI16() {
    long value = readI64();
    if (value != (short) value) {
      throw malformed("an i16 is out of range");
    }
    return (int) value;
  }

  private int checkedType(int type) {
    int checked = (int) (TYPES >>> (type << 2)) & 15;
    if (checked == Wire.STOP) {
      throw malformed("Thrift has no type " + type);
    }
    return checked;
  }

  private int checkedLength(long length) {
    if (length < 0 || length > end - position) {
      throw malformed(
          "a length of " + Long.toUnsignedString(length) + " is more than the bytes left");
    }
    return (int) length;
  }

  private CorruptDataException endsEarly() {
    return malformed("the bytes end too early");
  }
}
