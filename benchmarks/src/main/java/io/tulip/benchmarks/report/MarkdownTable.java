package io.tulip.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table that also lines up in a terminal. Its first row is the header. */
final class MarkdownTable {
  private final List<List<String>> rows = new ArrayList<>();

  void add(String label, Stream<String> cells) {
    rows.add(Stream.concat(Stream.of(label), cells).toList());
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      lines.add(line(i -> String.format((i == 0 ? "%-" : "%") + width(i) + "s", row.get(i))));
    }
    lines.add(1, line(i -> "-".repeat(width(i) - 1) + (i == 0 ? "-" : ":")));
    return String.join("", lines);
  }

  private String line(IntFunction<String> cell) {
    return IntStream.range(0, rows.get(0).size())
        .mapToObj(cell)
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private int width(int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
