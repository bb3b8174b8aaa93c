package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.values.TimeParser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about the rest. Where it could be read in two ways, it is refused.
 *
 * @param cells the header as written, or none
 * @param keys one for each column, all different
 * @param named how many cells a record needs; any columns past these have no header
 * @param bodyStart the offset of the first record
 */
record CsvHeader(
    CsvDialect dialect, List<String> cells, List<String> keys, int named, int bodyStart) {
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(\\p{ASCII})\"?");
  private static final String WAY_OUT =
      "; pass --header-line with the header's line number, or 0 if there is none";

  /** Null if the chunk has only blank lines. */
  static @Nullable CsvHeader find(
      Chunk chunk, char usual, ReadOptions options, Consumer<String> notes) {
    Matcher hint = EXCEL_HINT.matcher(new String(chunk.bytes, 0, chunk.lineEnd(0), UTF_8));
    Character stated = hint.matches() ? Character.valueOf(hint.group(1).charAt(0)) : null;
    int from = stated == null ? 0 : chunk.afterBreak(chunk.lineEnd(0));
    Integer line = options.headerLine();
    while (line != null && from < chunk.length && chunk.lineAt(from) < line) {
      from = chunk.afterBreak(chunk.lineEnd(from));
    }
    Character delimiter = options.delimiter() != null ? options.delimiter() : stated;
    CsvSample sample =
        delimiter == null
            ? CsvSample.sniff(chunk, from, usual, options.quotes())
            : CsvSample.of(chunk, from, new CsvDialect(delimiter, options.quotes()));
    if (sample.rows().isEmpty()) {
      return null;
    }
    if (line != null && line == 0) {
      List<String> keys = options.positionalKeys(sample.width());
      return new CsvHeader(sample.dialect(), List.of(), keys, keys.size(), from);
    }
    CsvSample.Row header = sample.rows().get(line == null ? titleRows(sample) : 0);
    requireText(chunk, header);
    CsvSample table =
        CsvSample.of(
            chunk,
            header.start(),
            sample.dialect().paddedLike(chunk.decode(header.start(), header.next())));
    if (line == null) {
      requireConvincing(chunk, table);
    }
    if (!header.equals(sample.rows().get(0))) {
      notes.accept(
          "%s: took line %d for the header and skipped the title above it; --header-line overrides this"
              .formatted(chunk.file, chunk.lineAt(header.start())));
    }
    CsvSample.Row names = table.rows().get(0);
    return new CsvHeader(
        table.dialect(), names.cells(), keys(names.cells()), names.filled(), names.next());
  }

  /**
   * A title has text in its first cell alone. In two columns, so may a header that lacks a name.
   */
  private static int titleRows(CsvSample sample) {
    int width = sample.width();
    int count = 0;
    for (CsvSample.Row row : sample.rows()) {
      if (row.filled() > 1) {
        return width > 1 ? count : 0;
      }
      if (width == 2 && row.cells().size() == 2) {
        return 0;
      }
      count++;
    }
    return 0;
  }

  private static void requireText(Chunk chunk, CsvSample.Row header) {
    try {
      if (chunk.decode(0, header.next()).indexOf('\0') >= 0) {
        throw new Misfit(Chunk.NOT_UTF8);
      }
    } catch (Misfit e) {
      throw chunk.failure(header.start(), Chunk.NOT_UTF8);
    }
  }

  private static void requireConvincing(Chunk chunk, CsvSample sample) {
    CsvSample.Row header = sample.rows().get(0);
    TextSlice text = new TextSlice();
    for (String cell : header.cells()) {
      if (new Numeral().parse(text.set(cell))
          || new TimeParser(Conventions.Dates.UNSTATED).parse(text)) {
        throw chunk.failure(
            header.start(),
            "this line holds " + text.quoted() + ", so it may not be the header" + WAY_OUT);
      }
    }
    // The first column is often an index, which has no name.
    for (int column = 1, width = sample.width(); column < width; column++) {
      int index = column;
      if (!header.has(index) && sample.rows().stream().anyMatch(row -> row.has(index))) {
        throw chunk.failure(
            header.start(),
            "this line has no name for column "
                + (column + 1)
                + ", so it may not be the header"
                + WAY_OUT);
      }
    }
  }

  private static List<String> keys(List<String> cells) {
    Set<String> written = new HashSet<>(cells);
    Set<String> keys = new LinkedHashSet<>();
    Map<String, Integer> copies = new HashMap<>();
    for (String cell : cells) {
      String base = cell.isEmpty() ? ReadOptions.unnamedKey(keys.size()) : cell;
      String key = base;
      while (keys.contains(key) || (!key.equals(cell) && written.contains(key))) {
        key = base + " (" + (copies.merge(base, 1, Integer::sum) + 1) + ")";
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }
}
