package io.tulip.it.spark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a table that is partitioned by {@code ds} must hold as it changes. No two of its values are
 * equal. A field named {@code s.x} is in the struct {@code s}.
 */
final class ExpectedTable {
  private record Field(String path, String type, List<String> values) {
    String column() {
      return path.split("\\.")[0];
    }

    String name() {
      return path.substring(path.indexOf('.') + 1);
    }
  }

  private final List<Field> fields = new ArrayList<>();
  private final List<String> partitions = new ArrayList<>();
  private int lastValue;

  ExpectedTable add(String path, String type) {
    fields.add(
        new Field(path, type, new ArrayList<>(Collections.nCopies(partitions.size(), "null"))));
    return this;
  }

  void change(String path, String newPath, String type) {
    fields.replaceAll(
        field -> field.path.equals(path) ? new Field(newPath, type, field.values) : field);
  }

  void drop(String path) {
    fields.removeIf(field -> field.path.equals(path));
  }

  /** Adds a row, and returns the rest of its {@code INSERT INTO t}. */
  String insert(String partition) {
    partitions.add(partition);
    for (Field field : fields) {
      long least = field.type.equals("bigint") ? 1L << 40 : 0;
      field.values.add(String.valueOf(least + ++lastValue));
    }
    return "PARTITION (ds = '%s') SELECT %s"
        .formatted(partition, columns().stream().map(this::newestValue).collect(joining(", ")));
  }

  /** Without the partition's. */
  List<String> columns() {
    return fields.stream().map(Field::column).distinct().toList();
  }

  /** What to select to get the {@link #rows}. */
  String paths() {
    return fields.stream().map(Field::path).collect(joining(", ", "", ", ds"));
  }

  List<String> rows() {
    return IntStream.range(0, partitions.size())
        .mapToObj(
            row ->
                Stream.concat(
                        fields.stream().map(field -> field.values.get(row)),
                        Stream.of(partitions.get(row)))
                    .collect(joining("|")))
        .toList();
  }

  private String newestValue(String column) {
    List<Field> parts = fields.stream().filter(field -> field.column().equals(column)).toList();
    return parts.get(0).path.equals(column)
        ? newestValue(parts.get(0))
        : parts.stream()
            .map(part -> "'%s', %s".formatted(part.name(), newestValue(part)))
            .collect(joining(", ", "named_struct(", ")"));
  }

  private String newestValue(Field field) {
    return "CAST(%s AS %s)".formatted(field.values.get(partitions.size() - 1), field.type);
  }
}
