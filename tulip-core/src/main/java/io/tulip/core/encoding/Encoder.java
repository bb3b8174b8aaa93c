package io.tulip.core.encoding;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.WireBuffer;
import org.jspecify.annotations.Nullable;

/** Picks an encoding for each run and writes it. Runs are never empty. */
public final class Encoder {
  private static final int MAX_CODE_BITS = 16;

  private final Deflater deflater;
  private final IntegerEncoder integers;
  private final Dictionary dictionary = new Dictionary();
  private final WireBuffer entryBytes = new WireBuffer();
  private long[] scratch = {};

  public Encoder(Deflater deflater) {
    this.deflater = deflater;
    this.integers = new IntegerEncoder(deflater);
  }

  public void writeIntegers(long[] values, int count, WireBuffer out) {
    Frame frame = integers.reduce(values, count);
    if (startDictionary(values, count, null, maxDistinct(frame.width(), count), out)) {

      integers.write(dictionary.entries, dictionary.size, out);
      integers.writeCodes(dictionary.codes, count, out);
    } else {
      integers.write(frame, count, out);
    }
  }

  /** The values are the doubles' bits. */
  public void writeDoubles(long[] values, int count, WireBuffer out) {
    if (startDictionary(values, count, null, count / 3, out)) {
      writePlainDoubles(dictionary.entries, dictionary.size, out);
      integers.writeCodes(dictionary.codes, count, out);
    } else {
      writePlainDoubles(values, count, out);
    }
  }

  /**
   * The values are slices that lie end to end from the start of {@code bytes}, which has 8 spare
   * bytes after them.
   */
  public void writeText(long[] slices, int count, byte[] bytes, WireBuffer out) {
    if (startDictionary(slices, count, bytes, count / 2, out)) {
      entryBytes.clear();
      for (int i = 0; i < dictionary.size; i++) {
        long entry = dictionary.entries[i];
        entryBytes.writeRaw(bytes, ScalarVector.start(entry), ScalarVector.length(entry));
      }
      writePlainText(dictionary.entries, dictionary.size, entryBytes.array(), out);
      integers.writeCodes(dictionary.codes, count, out);
    } else {
      writePlainText(slices, count, bytes, out);
    }
  }

  /** The largest dictionary that saves a quarter, which pays for the look-up. */
  private static int maxDistinct(int width, int count) {
    long best = 0;
    // Up to a byte, zstd does as well on a plane.
    for (int codeBits = 1; codeBits <= MAX_CODE_BITS && width > Byte.SIZE; codeBits++) {
      long spareBits = (long) count * (3 * width - 4 * codeBits) / 4;
      best = Math.max(best, Math.min(1 << codeBits, spareBits / width));
    }
    return (int) best;
  }

  private boolean startDictionary(
      long[] values, int count, byte @Nullable [] bytes, int maxSize, WireBuffer out) {
    if (maxSize == 0
        || !dictionary.build(values, count, bytes, Math.min(maxSize, 1 << MAX_CODE_BITS))) {
      return false;
    }
    out.writeByte(Encoding.DICTIONARY.code);
    out.writeVarint(dictionary.size);
    return true;
  }

  private void writePlainDoubles(long[] values, int count, WireBuffer out) {
    int digits = DecimalDoubles.scale(values, count, scratch(count));
    if (digits == DecimalDoubles.NOT_DECIMAL) {
      integers.write(values, count, out);
    } else {
      out.writeByte(Encoding.DECIMAL.code);
      out.writeVarint(digits);
      integers.write(scratch, count, out);
    }
  }

  private void writePlainText(long[] slices, int count, byte[] bytes, WireBuffer out) {
    long[] lengths = scratch(count);
    int total = 0;
    for (int i = 0; i < count; i++) {
      int length = ScalarVector.length(slices[i]);
      lengths[i] = length;
      total += length;
    }
    out.writeByte(Encoding.TEXT.code);
    integers.write(lengths, count, out);
    deflater.writeSection(bytes, total, out);
  }

  private long[] scratch(int count) {
    if (scratch.length < count) {
      scratch = new long[count];
    }
    return scratch;
  }
}
