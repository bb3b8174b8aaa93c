package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/** The spellings that mean NULL. */
final class NullCells {
  private final byte[][] spellings;

  NullCells(Collection<String> cells) {
    spellings = cells.stream().map(cell -> cell.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  /** These and one more. */
  static NullCells of(Collection<String> cells, String more) {
    return new NullCells(Stream.concat(cells.stream(), Stream.of(more)).toList());
  }

  boolean includes(byte[] bytes, int start, int length) {
    for (byte[] spelling : spellings) {
      if (length == spelling.length
          && Arrays.equals(spelling, 0, length, bytes, start, start + length)) {
        return true;
      }
    }
    return false;
  }
}
