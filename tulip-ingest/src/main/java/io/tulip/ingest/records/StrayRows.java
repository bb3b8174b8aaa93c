package io.tulip.ingest.records;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.ingest.values.ScalarParsers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the rows that spreadsheets have around their data: units above it, and a total below. */
final class StrayRows {
  static final int NONE = -1;

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final Pattern MISSING =
      Pattern.compile("(?i)#?n/?a|nan|null|none|-?inf(inity)?|\\\\N|[-?]");
  private static final String WAY_OUT =
      "; pass --rejects FILE to set it aside, or --header-line with the header's line number to load all below that";

  private StrayRows() {}

  /**
   * The objection to each such row, by its offset.
   *
   * @param ends where the records from {@code from} on end
   * @param first whether they are the first of their file
   * @param last whether they are the last
   */
  static Map<Integer, String> find(
      Chunk chunk, int from, int[] ends, CsvDialect dialect, boolean first, boolean last) {
    Map<Integer, String> strays = new HashMap<>();
    int total = last ? closingTotal(chunk, from, ends, dialect, first) : NONE;
    if (total != NONE) {
      strays.put(total, "this line may be a total, not a record" + WAY_OUT);
    }
    List<CsvSample.Row> rows = first ? CsvSample.of(chunk, from, dialect).rows() : List.of();
    if (rows.size() > 2 && isUnits(rows.get(0).cells(), rows.subList(1, rows.size()))) {
      strays.put(rows.get(0).start(), "this line may hold units, not a record" + WAY_OUT);
    }
    return strays;
  }

  /**
   * The offset of the last record that is not blank, if it looks like a total; or {@link #NONE}.
   */
  static int closingTotal(Chunk chunk, int from, int[] ends, CsvDialect dialect, boolean first) {
    for (int i = ends.length - 1; i >= (first ? 1 : 0); i--) {
      int start = i == 0 ? from : chunk.afterBreak(ends[i - 1]);
      List<CsvSample.Row> rows = CsvSample.of(chunk.prefix(ends[i]), start, dialect).rows();
      if (!rows.isEmpty()) {
        return isTotal(rows.get(0).cells()) ? start : NONE;
      }
    }
    return NONE;
  }

  /** The word, and then only numbers. */
  private static boolean isTotal(List<String> cells) {
    List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    return filled.size() > 1
        && TOTAL.matcher(filled.get(0)).matches()
        && filled.stream().skip(1).allMatch(StrayRows::isNumber);
  }

  /** Words above columns of numbers, and no number: two such words, or nothing else in the row. */
  private static boolean isUnits(List<String> cells, List<CsvSample.Row> below) {
    int units = 0;
    int others = 0;
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      if (isNumber(cell)) {
        return false;
      }
      if (!cell.isEmpty() && !MISSING.matcher(cell).matches() && holdsNumbers(below, column)) {
        units++;
      } else if (!cell.isEmpty() && !cell.equals("-")) {
        others++;
      }
    }
    return units > (others == 0 && cells.size() > 1 ? 0 : 1);
  }

  private static boolean holdsNumbers(List<CsvSample.Row> rows, int column) {
    List<String> cells =
        rows.stream().filter(row -> row.has(column)).map(row -> row.cells().get(column)).toList();
    return cells.size() > 1 && cells.stream().allMatch(StrayRows::isNumber);
  }

  private static boolean isNumber(String cell) {
    TextSlice text = new TextSlice().set(cell);
    return new Numeral().parse(text) || ScalarParsers.needsDecimalMark(text);
  }
}
