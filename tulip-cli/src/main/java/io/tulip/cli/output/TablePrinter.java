package io.tulip.cli.output;

import static java.util.stream.Collectors.joining;

import io.tulip.cli.hive.ResultColumn;
import io.tulip.core.text.ControlCharacters;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * An aligned table. The first rows are held back to size the columns; a later value that is wider
 * pushes the rest of its line to the right, and is never cut.
 */
final class TablePrinter implements RowPrinter {
  private static final int SAMPLE_ROWS = 1000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** So that one huge value does not pad every other row. */
  private static final int MAX_COLUMN_WIDTH = 100;

  private final List<ResultColumn> columns;
  private final Writer out;
  private final int[] widths;
  private final List<String> header;
  private final List<List<String>> sample = new ArrayList<>();
  private long sampledCharacters;
  private boolean sized;
  private long rowCount;

  TablePrinter(List<ResultColumn> columns, Writer out) {
    this.columns = columns;
    this.out = out;
    this.widths = new int[columns.size()];
    this.header = columns.stream().map(column -> cell(column.name())).toList();
    measure(header);
  }

  @Override
  public void print(List<@Nullable String> row) throws IOException {
    List<String> cells = row.stream().map(TablePrinter::cell).toList();
    rowCount++;
    if (sized) {
      printLine(cells);
      return;
    }
    sample.add(cells);
    measure(cells);
    if (sample.size() == SAMPLE_ROWS || sampledCharacters >= SAMPLE_CHARACTERS) {
      printSample();
    }
  }

  @Override
  public void finish() throws IOException {
    if (!sized) {
      printSample();
    }
    out.write("(" + rowCount + (rowCount == 1 ? " row" : " rows") + ")\n\n");
  }

  private void measure(List<String> cells) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(width(cells.get(i)), MAX_COLUMN_WIDTH));
      sampledCharacters += cells.get(i).length();
    }
  }

  private void printSample() throws IOException {
    sized = true;
    printLine(header);
    out.write(Arrays.stream(widths).mapToObj("─"::repeat).collect(joining("─┼─", "─", "─\n")));
    for (List<String> cells : sample) {
      printLine(cells);
    }
    sample.clear();
  }

  private void printLine(List<String> cells) throws IOException {
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
      out.write(i == 0 ? " " : " │ ");
      if (columns.get(i).kind() == ResultColumn.Kind.NUMBER) {
        out.write(padding + cell);
      } else {
        out.write(i == widths.length - 1 ? cell : cell + padding);
      }
    }
    out.write('\n');
  }

  private static String cell(@Nullable String value) {
    return value == null ? "NULL" : ControlCharacters.escape(value);
  }

  /** In terminal cells: two for most East Asian characters, none for a combining accent. */
  private static int width(String text) {
    return text.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
  }
}
