package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Limits;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The first records of a file that are not blank, as one dialect reads them. */
record CsvSample(CsvDialect dialect, List<Row> rows) {
  private static final int MAX_ROWS = 200;
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  /** {@code next} is the offset of the record after it. */
  record Row(int start, int next, List<String> cells) {
    boolean has(int column) {
      return column < cells.size() && !cells.get(column).isEmpty();
    }

    /** The number of cells up to the last that is not blank. */
    int filled() {
      int count = cells.size();
      while (count > 0 && cells.get(count - 1).isEmpty()) {
        count--;
      }
      return count;
    }
  }

  static CsvSample of(Chunk chunk, int from, CsvDialect dialect) {
    List<Row> rows = new ArrayList<>();
    for (int start = from, next; start < chunk.length && rows.size() < MAX_ROWS; start = next) {
      int end = dialect.recordEnd(chunk, start);
      next = chunk.afterBreak(end);
      requireFewCells(chunk, start, end, dialect);
      Row row = new Row(start, next, strippedCells(chunk, start, end, dialect));
      if (row.filled() > 0) {
        rows.add(row);
      }
    }
    return new CsvSample(dialect, rows);
  }

  /** Finds the delimiter that splits the most records alike, unless another has as good a claim. */
  static CsvSample sniff(Chunk chunk, int from, char usual, boolean quotes) {
    CsvSample best = of(chunk, from, new CsvDialect(usual, quotes));
    List<CsvSample> samples = new ArrayList<>();
    for (char delimiter : DELIMITERS) {
      CsvSample other = of(chunk, from, new CsvDialect(delimiter, quotes));
      samples.add(other);
      boolean tied = other.agreement() == best.agreement() && best.dialect.delimiter() != '\t';
      if (other.agreement() > best.agreement()
          || (tied && other.agreement() > 0 && other.width() > best.width())) {
        best = other;
      }
    }
    for (CsvSample other : samples) {
      if (other.dialect.delimiter() != best.dialect.delimiter() && other.rivals(best)) {
        throw chunk.failure(
            other.rows.get(0).start,
            "the cells may be separated by %s or by %s; pass --delimiter"
                .formatted(other.quotedDelimiter(), best.quotedDelimiter()));
      }
    }
    return best;
  }

  /** Whether this may be the right reading, which has lost only by its ragged records. */
  private boolean rivals(CsvSample best) {
    Row header = best.rows.stream().filter(row -> row.cells.size() > 1).findFirst().orElse(null);
    if (header == null || rows.isEmpty() || rows.get(0).filled() < 2) {
      return false;
    }
    if (header.start > rows.get(0).start) {
      // What the best takes for a title and a header would be a header and a record.
      return rows.stream().anyMatch(row -> row.start == header.start && row.cells.size() > 1);
    }
    return best.dialect.delimiter() != '\t'
        && rows.get(0).cells.size() == width()
        && width() >= best.width()
        && agreement() < best.agreement()
        && 2 * agreement() > rows.size();
  }

  private String quotedDelimiter() {
    return dialect.delimiter() == '\t' ? "'\\t'" : "'" + dialect.delimiter() + "'";
  }

  /** The commonest number of cells; of equally common ones, that which comes first. */
  int width() {
    Map<Integer, Long> counts =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.cells.size(), LinkedHashMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** Before they are made into strings, which take far more memory than the line. */
  private static void requireFewCells(Chunk chunk, int start, int end, CsvDialect dialect) {
    boolean quoted = false;
    for (int at = start, cells = 1; at < end && end - start >= Limits.MAX_PATHS; at++) {
      quoted ^= dialect.quotes() && chunk.bytes[at] == '"';
      if (!quoted && chunk.bytes[at] == dialect.delimiter() && ++cells > Limits.MAX_PATHS) {
        throw chunk.failure(
            start,
            "this line has more than the limit of "
                + Limits.MAX_PATHS
                + " cells; check its line endings, or pass --delimiter");
      }
    }
  }

  private long agreement() {
    int width = width();
    return width < 2 ? 0 : rows.stream().filter(row -> row.cells.size() == width).count();
  }

  private static List<String> strippedCells(Chunk chunk, int start, int end, CsvDialect dialect) {
    try {
      return dialect.cells(chunk, start, end).stream().map(String::strip).toList();
    } catch (Misfit underThisDialect) {
      return List.of(new String(chunk.bytes, start, end - start, UTF_8));
    }
  }
}
