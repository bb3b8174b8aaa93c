package io.tulip.core.file;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A test of byte strings. Where they come from a dictionary, each of its entries is tested once.
 */
final class TextTest implements ValueTest {
  private final ValueTest direct;
  private @Nullable ScalarVector dictionary;
  private ValueTest byEntry;
  private byte[] passesByCode = {};

  private interface SliceTest {
    boolean passes(byte[] bytes, int start, int end);
  }

  TextTest(Filter.Leaf leaf) {
    SliceTest test = sliceTest(leaf);
    direct =
        ValueTest.byRow(
            (vector, row) -> {
              ScalarVector text = (ScalarVector) vector;
              return test.passes(
                  text.bytes, text.startAt(row), text.startAt(row) + text.lengthAt(row));
            });
    byEntry = direct;
  }

  @Override
  public int keep(Vector vector, int[] rows, int count) {
    ScalarVector entries = ((ScalarVector) vector).dictionary;
    if (entries == null) {
      return direct.keep(vector, rows, count);
    }
    if (entries != dictionary) {
      int[] passing = IntStream.range(0, entries.size).toArray();
      int kept = direct.keep(entries, passing, passing.length);
      passesByCode = new byte[entries.size];
      Arrays.stream(passing, 0, kept).forEach(code -> passesByCode[code] = 1);
      byEntry =
          ValueTest.among(
              Arrays.stream(passing, 0, kept).mapToLong(i -> entries.values[i]).toArray(), true);
      dictionary = entries;
    }
    // A NULL has no code, so then the codes do not line up with the rows.
    return vector.mayHaveNulls
        ? byEntry.keep(vector, rows, count)
        : keepByCode(((ScalarVector) vector).codes, rows, count);
  }

  private int keepByCode(int[] codes, int[] rows, int count) {
    byte[] passes = passesByCode;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += passes[codes[row]];
    }
    return kept;
  }

  private static SliceTest sliceTest(Filter.Leaf leaf) {
    if (leaf instanceof Filter.Substring test) {
      SliceTest has = has(test.position(), test.part());
      return test.holds() ? has : (bytes, start, end) -> !has.passes(bytes, start, end);
    }
    if (leaf instanceof Filter.In list) {
      byte[][] sorted = list.literals().stream().map(byte[].class::cast).toArray(byte[][]::new);
      return (bytes, start, end) -> isAmong(sorted, bytes, start, end) == list.holds();
    }
    Filter.Comparison test = (Filter.Comparison) leaf;
    byte[] literal = (byte[]) test.literal();
    if (test.operator() == Filter.Operator.EQUAL) {
      return (bytes, start, end) -> Arrays.equals(bytes, start, end, literal, 0, literal.length);
    }
    return (bytes, start, end) -> {
      int order = Arrays.compareUnsigned(bytes, start, end, literal, 0, literal.length);
      return test.operator().admits(order, order);
    };
  }

  private static boolean isAmong(byte[][] sorted, byte[] bytes, int start, int end) {
    for (int low = 0, high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(bytes, start, end, sorted[middle], 0, sorted[middle].length);
      if (order == 0) {
        return true;
      } else if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }

  private static SliceTest has(Filter.Position position, byte[] part) {
    return switch (part.length == 0 ? Filter.Position.START : position) {
      case START -> (bytes, start, end) -> end - start >= part.length && isAt(part, bytes, start);
      case END ->
          (bytes, start, end) -> end - start >= part.length && isAt(part, bytes, end - part.length);
      case ANYWHERE -> (bytes, start, end) -> isWithin(part, bytes, start, end);
    };
  }

  /** Tries eight places at a time, by the part's first and last bytes. */
  private static boolean isWithin(byte[] part, byte[] bytes, int start, int end) {
    int last = part.length - 1;
    for (int at = start; at < end - last; at += Long.BYTES) {
      long candidates =
          Bytes.equalBytes(Bytes.loadLong(bytes, at, bytes.length), part[0] & 0xff)
              & Bytes.equalBytes(Bytes.loadLong(bytes, at + last, bytes.length), part[last] & 0xff);
      for (; candidates != 0; candidates &= candidates - 1) {
        int place = at + (Long.numberOfTrailingZeros(candidates) >>> 3);
        if (place < end - last && isAt(part, bytes, place)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isAt(byte[] part, byte[] bytes, int start) {
    return Arrays.equals(bytes, start, start + part.length, part, 0, part.length);
  }
}
