package io.tulip.core.wire;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes compact-protocol values, byte for byte as libthrift does, into an array that grows.
 * Callers keep the previous field ID of each struct, so there is no stack.
 */
public final class WireBuffer {
  private static final int MAX_VARINT_BYTES = 10;

  private final int limit;
  private byte[] bytes = Bytes.EMPTY;
  private int size;
  private @Nullable ThriftSink sink;

  public WireBuffer() {
    this(Integer.MAX_VALUE);
  }

  private WireBuffer(int limit) {
    this.limit = limit;
  }

  /** A buffer that stops growing at the limit on a row's size. */
  public static WireBuffer forRow() {
    return new WireBuffer(Limits.MAX_ROW_BYTES);
  }

  /** The sink that appends rows here. */
  public ThriftSink sink() {
    if (sink == null) {
      sink = new ThriftSink(this);
    }
    return sink;
  }

  public static TulipException rowTooLarge() {
    return new TulipException(
        "a row is larger than the limit of " + (Limits.MAX_ROW_BYTES >> 20) + " MiB; split it");
  }

  /** The bytes so far, and spare room. A later write may replace the array. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Drops bytes from the end, or keeps ones that the caller wrote after {@link #reserve}. */
  public void resize(int size) {
    this.size = size;
  }

  public void clear() {
    size = 0;
  }

  /** Writes the header of any field but a boolean. */
  public void writeField(int previousId, int id, int type) {
    int delta = id - previousId;
    if (delta > 0 && delta <= 15) {
      writeByte(delta << 4 | type);
    } else {
      writeByte(type);
      writeI64(id);
    }
  }

  public void writeBooleanField(int previousId, int id, boolean value) {
    writeField(previousId, id, value ? Wire.TRUE : Wire.FALSE);
  }

  public void writeStop() {
    writeByte(Wire.STOP);
    if (size > limit) {
      throw rowTooLarge();
    }
  }

  public void writeList(int size, int elementType) {
    writeByte(Math.min(size, 15) << 4 | elementType);
    if (size >= 15) {
      writeVarint(size);
    }
  }

  public void writeMap(int size, int keyType, int valueType) {
    writeVarint(size);
    if (size > 0) {
      writeByte(keyType << 4 | valueType);
    }
  }

  /** Writes an integer of any width, or a container's boolean from 0 or 1. */
  public void writeInteger(int type, long value) {
    switch (type) {
      case Wire.BOOL -> writeByte(value != 0 ? Wire.TRUE : Wire.FALSE);
      case Wire.I8 -> writeByte((int) value);
      default -> writeI64(value);
    }
  }

  /** Also writes an i16 or i32, whose bytes are the same. */
  public void writeI64(long value) {
    writeVarintAsWord(value << 1 ^ value >> 63);
  }

  public void writeDouble(double value) {
    writeFixed64(Double.doubleToLongBits(value));
  }

  public void writeBinary(byte[] value) {
    writeBinary(value, 0, value.length);
  }

  public void writeBinary(byte[] value, int offset, int length) {
    writeVarint(length);
    writeRaw(value, offset, length);
  }

  public void writeRaw(byte[] value, int offset, int length) {
    reserve(length);
    System.arraycopy(value, offset, bytes, size, length);
    size += length;
  }

  public void writeFixed64(long value) {
    writeLowBytes(value, Long.BYTES);
  }

  /** Writes up to eight bytes of a word, the lowest first. */
  public void writeLowBytes(long word, int count) {
    reserve(Long.BYTES);
    int at = size;
    Bytes.storeLong(bytes, at, word);
    size = at + count;
  }

  public void writeFixed32(int value) {
    reserve(Integer.BYTES);
    Bytes.storeInt(bytes, size, value);
    size += Integer.BYTES;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void writeVarint(long value) {
    if ((value & ~0x7fL) == 0) {
      writeByte((int) value);
    } else {
      writeVarintAsWord(value);
    }
  }

  /** For values that are often longer than a byte, where testing for one would mispredict. */
  private void writeVarintAsWord(long value) {
    reserve(MAX_VARINT_BYTES);
    byte[] out = bytes;
    int at = size;
    int length;
    if (value >>> Varints.BITS_PER_WORD == 0) {
      long word = Varints.spread(value);
      int lastByte = 7 - (Long.numberOfLeadingZeros(word | 1) >>> 3);
      Bytes.storeLong(out, at, word | (Varints.MORE_BITS & ~(-1L << (lastByte << 3))));
      length = lastByte + 1;
    } else {
      Bytes.storeLong(out, at, Varints.spread(value) | Varints.MORE_BITS);
      // The top bit is both the ninth byte's flag and all that a tenth holds.
      out[at + 8] = (byte) (value >>> Varints.BITS_PER_WORD);
      out[at + 9] = 1;
      length = 9 + (int) (value >>> 63);
    }
    size = at + length;
  }

  /** Replaces the varint between two offsets with one that is no smaller. */
  public void replaceVarint(int start, int end, int value) {
    if (value < 0x80) {
      bytes[start] = (byte) value;
      return;
    }
    int oldSize = size;
    writeVarint(value);
    int length = size - oldSize;
    long varint = Bytes.loadLong(bytes, oldSize);
    System.arraycopy(bytes, end, bytes, start + length, oldSize - end);
    size = start + length + oldSize - end;
    for (int i = 0; i < length; i++) {
      bytes[start + i] = (byte) (varint >>> (i * Byte.SIZE));
    }
  }

  /** Makes room in {@link #array} for this many more bytes. */
  public void reserve(int more) {
    if (more > bytes.length - size) {
      grow((long) size + more);
    }
  }

  private void grow(long needed) {
    if (needed - MAX_VARINT_BYTES > limit) {
      throw rowTooLarge();
    }
    bytes = Arrays.copyOf(bytes, Bytes.grownLength(bytes.length, needed));
  }
}
