package io.tulip.core.encoding;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.WireBuffer;
import org.jspecify.annotations.Nullable;

/** Picks an encoding for each run and writes it. Runs are never empty. */
public final class Encoder {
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
    // Codes must be a good deal narrower than the residuals to pay for the extra look-up.
    int maxSize = Math.min(count / 4, 1 << Math.min(frame.width() * 3 / 4, 16));
    if (frame.width() > Byte.SIZE && startDictionary(values, count, null, maxSize, out)) {
      integers.write(dictionary.entries, dictionary.size, out);
      integers.write(dictionary.codes, count, out);
    } else {
      integers.write(frame, count, out);
    }
  }

  /** The values are the doubles' bits. */
  public void writeDoubles(long[] values, int count, WireBuffer out) {
    if (startDictionary(values, count, null, count / 16, out)) {
      writePlainDoubles(dictionary.entries, dictionary.size, out);
      integers.write(dictionary.codes, count, out);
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
      integers.write(dictionary.codes, count, out);
    } else {
      writePlainText(slices, count, bytes, out);
    }
  }

  private boolean startDictionary(
      long[] values, int count, byte @Nullable [] bytes, int maxSize, WireBuffer out) {
    if (maxSize == 0 || !dictionary.build(values, count, bytes, Math.min(maxSize, 1 << 16))) {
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
