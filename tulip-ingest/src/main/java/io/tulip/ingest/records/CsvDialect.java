package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.wire.Bytes;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.List;

/**
 * How a file separates and quotes its cells.
 *
 * @param padded whether spaces around a cell belong to the delimiter
 */
record CsvDialect(char delimiter, boolean quotes, boolean padded) {
  CsvDialect(char delimiter, boolean quotes) {
    this(delimiter, quotes, false);
  }

  /** This dialect, padded if a space follows every delimiter of the header. */
  CsvDialect paddedLike(String header) {
    String bare = header.replace(delimiter + " ", "");
    return new CsvDialect(
        delimiter,
        quotes,
        !bare.equals(header) && bare.indexOf(delimiter) < 0 && delimiter != '\t');
  }

  /** The offset of the line break that ends a record, or the chunk's length. */
  int recordEnd(Chunk chunk, int start) {
    byte[] bytes = chunk.bytes;
    int closed = -1;
    for (int at = start; ; at++) {
      at = chunk.find(at, '\n', '\r', '"');
      if (at == chunk.length || bytes[at] != '"') {
        return at;
      }
      int before = at - 1;
      while (padded && before >= start && isPadding(bytes[before])) {
        before--;
      }
      // A quote counts at the start of a cell, and right after a closing one, which it doubles.
      if (quotes && (before < start || bytes[before] == delimiter || before == closed)) {
        at = closed = chunk.find(at + 1, '"', '"', '"');
        if (at == chunk.length) {
          return at;
        }
      }
    }
  }

  /**
   * Hears of each cell of a record. {@code kind} is the tape's: NULL if it is empty and not quoted.
   */
  interface Cells {
    void add(int index, int kind, int start, int length);
  }

  /** Returns the number of cells, or throws a {@link Misfit}. */
  int split(Chunk chunk, int start, int end, Cells cells) {
    for (int at = start, index = 0; ; at++, index++) {
      at = padded ? skipBlanks(chunk.bytes, at, end) : at;
      if (quotes && at < end && chunk.bytes[at] == '"') {
        at = splitQuoted(chunk, at, end, index, cells);
      } else {
        int first = at;
        at = Bytes.indexOf(chunk.bytes, at, end, delimiter);
        int last = at;
        while (padded && last > first && isPadding(chunk.bytes[last - 1])) {
          last--;
        }
        cells.add(index, last == first ? Tape.NULL : Tape.STRING, first, last - first);
      }
      if (at == end) {
        return index + 1;
      }
    }
  }

  /** For the few records that are looked at closely. A NULL is empty. */
  List<String> cells(Chunk chunk, int start, int end) {
    List<String> found = new ArrayList<>();
    split(
        chunk,
        start,
        end,
        (index, kind, first, length) -> {
          String cell = new String(chunk.bytes, first, length, UTF_8);
          found.add(
              kind == (Tape.STRING | Tape.DOUBLED_QUOTES) ? cell.replace("\"\"", "\"") : cell);
        });
    return found;
  }

  private int splitQuoted(Chunk chunk, int opening, int end, int index, Cells cells) {
    int kind = Tape.STRING;
    int closing = Bytes.indexOf(chunk.bytes, opening + 1, end, '"');
    while (closing + 1 < end && chunk.bytes[closing + 1] == '"') {
      kind = Tape.STRING | Tape.DOUBLED_QUOTES;
      closing = Bytes.indexOf(chunk.bytes, closing + 2, end, '"');
    }
    int after = closing == end ? end : skipBlanks(chunk.bytes, closing + 1, end);
    if (closing == end || (after < end && chunk.bytes[after] != delimiter)) {
      throw new Misfit(
          "cell %d opens with a quote and does not end with one; if quotes are plain text in this file, pass --no-quotes"
              .formatted(index + 1));
    }
    cells.add(index, kind, opening + 1, closing - opening - 1);
    return after;
  }

  private int skipBlanks(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && isPadding(bytes[at])) {
      at++;
    }
    return at;
  }

  private boolean isPadding(byte b) {
    return b >= 0 && b <= ' ' && b != delimiter;
  }
}
