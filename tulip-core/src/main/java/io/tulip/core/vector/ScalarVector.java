package io.tulip.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of 64 bits each: an integer, the bits of a double, or a {@link #slice} of {@link #bytes}.
 * A NULL holds 0, which is harmless in all three readings.
 */
public final class ScalarVector extends Vector {
  public long[] values = new long[0];
  public byte[] bytes = Bytes.EMPTY;

  /** If set, each value is the same 64 bits as one of this vector's, with the same bytes. */
  public @Nullable ScalarVector dictionary;

  /** With a dictionary of byte strings: the entry of each value that is not NULL, in order. */
  public int[] codes = {};

  private int bytesUsed;

  public static long slice(int start, int length) {
    return (long) start << 32 | length;
  }

  public static int start(long slice) {
    return (int) (slice >>> 32);
  }

  public static int length(long slice) {
    return (int) slice;
  }

  public double doubleAt(int index) {
    return Double.longBitsToDouble(values[index]);
  }

  public int startAt(int index) {
    return start(values[index]);
  }

  public int lengthAt(int index) {
    return length(values[index]);
  }

  public byte[] bytesAt(int index) {
    return Arrays.copyOfRange(bytes, startAt(index), startAt(index) + lengthAt(index));
  }

  public String stringAt(int index) {
    return new String(bytes, startAt(index), lengthAt(index), UTF_8);
  }

  @Override
  public void fillNulls(int size) {
    super.fillNulls(size);
    Arrays.fill(values, 0, size, 0);
    bytesUsed = 0;
  }

  /** Copies bytes in, after {@link #fillNulls}, and returns their slice. */
  long append(byte[] source, int start, int length) {
    if (length > bytes.length - bytesUsed) {
      bytes = Arrays.copyOf(bytes, Bytes.grownLength(bytes.length, (long) bytesUsed + length));
    }
    System.arraycopy(source, start, bytes, bytesUsed, length);
    bytesUsed += length;
    return slice(bytesUsed - length, length);
  }

  @Override
  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }
}
