package io.tulip.core.encoding;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Yields a run's values. Calls may skip ahead, but never go back. */
public interface Decoder {
  /** Puts the values from index {@code from} at the start of {@code out}. */
  void read(int from, int count, long[] out);

  /** Whether it can {@link #pick} values without decoding those between them. */
  default boolean canPick() {
    return false;
  }

  /** As {@link #read}, for the values at some ascending indexes. */
  default void pick(int[] indexes, int count, long[] out) {
    throw new UnsupportedOperationException();
  }

  /** What the values that were read last are slices of, in a run of byte strings. */
  default byte[] bytes() {
    return Bytes.EMPTY;
  }

  /** If the run lists its distinct values, those. Each value is then a copy of one of theirs. */
  default @Nullable ScalarVector dictionary() {
    return null;
  }

  /** In a dictionary of byte strings, the entries of the values that were read last. */
  default int[] codes() {
    return DictionaryDecoder.NO_CODES;
  }

  /** Adds up some values, wrapping around. It counts as a read of them. */
  default long sum(int from, int count) {
    long[] values = new long[Math.min(count, 1024)];
    long sum = 0;
    for (int at = from; at < from + count; at += values.length) {
      int size = Math.min(values.length, from + count - at);
      read(at, size, values);
      for (int i = 0; i < size; i++) {
        sum += values[i];
      }
    }
    return sum;
  }

  /** Opens a run of a wire type. The cursor's array must have {@link Inflater#PADDING}. */
  static Decoder open(int wireType, int count, Cursor in, Inflater inflater) {
    Encoding encoding = Encoding.read(in);
    if (encoding != Encoding.DICTIONARY) {
      return openPlain(encoding, wireType, count, in, inflater);
    }
    ScalarVector entries = readEntries(wireType, count, in, inflater);
    return new DictionaryDecoder(
        entries, IntegerDecoder.open(count, in, inflater), wireType == Wire.BINARY);
  }

  /** Reads the distinct values of a run, just after the byte that says it is a dictionary. */
  static ScalarVector readEntries(int wireType, int count, Cursor in, Inflater inflater) {
    ScalarVector entries = new ScalarVector();
    int size = in.readCount(count);
    Decoder run = openPlain(Encoding.read(in), wireType, size, in, inflater);
    entries.size = size;
    entries.values = new long[size];
    run.read(0, size, entries.values);
    entries.bytes = run.bytes();
    return entries;
  }

  private static Decoder openPlain(
      Encoding encoding, int wireType, int count, Cursor in, Inflater inflater) {
    if (wireType == Wire.BINARY || wireType == Wire.UUID) {
      return switch (encoding) {
        case TEXT -> new TextDecoder(count, in, inflater);
        case PAGES -> new PagesDecoder(count, in, inflater);
        case HEX -> new HexDecoder(count, in, inflater);
        case WORDS -> new WordsDecoder(count, in, inflater);
        default -> throw in.malformed("byte strings are not stored as " + encoding);
      };
    }

    if (encoding == Encoding.DECIMAL && wireType == Wire.DOUBLE) {
      int digits = in.readCount(DecimalDoubles.MAX_DIGITS);
      return DecimalDoubles.decoder(digits, IntegerDecoder.open(count, in, inflater));
    }
    return IntegerDecoder.open(encoding, count, in, inflater);
  }
}
