package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Hive says of a Tulip table.
 *
 * @param properties only Tulip's
 */
record TableState(
    Map<String, String> properties, List<String> columnNames, List<String> columnTypes) {

  private static final String SERDE = "io.tulip.serde.TulipSerDe";
  // Hive prints these without quotes.
  private static final Pattern NESTED_NAME = Pattern.compile("(?<=[<,])([^<>,:()]+):");

  static TableState load(HiveSession hive, TableName table) throws IOException {
    List<List<String>> description = hive.rows("DESCRIBE FORMATTED " + Sql.name(table));
    if (description.stream()
        .noneMatch(
            row -> row.get(0).startsWith("SerDe Library") && row.get(1).strip().equals(SERDE))) {
      throw new TulipException("it is not stored as Tulip; `tulip table ddl` prints one that is")
          .in("table " + table);
    }
    // The columns come first, and end at a blank row.
    List<List<String>> columns =
        description.stream()
            .takeWhile(row -> !row.get(0).isBlank())
            .filter(row -> !row.get(0).startsWith("# "))
            .toList();
    return new TableState(
        properties(hive, table),
        columns.stream().map(row -> row.get(0).strip()).toList(),
        columns.stream().map(row -> row.get(1).strip()).toList());
  }

  /** Those of one moment, although they take several statements and a commit may come between. */
  private static Map<String, String> properties(HiveSession hive, TableName table)
      throws IOException {
    String show = "SHOW TBLPROPERTIES " + Sql.name(table);
    while (true) {
      List<List<String>> listed = tulipRows(hive.rows(show));
      Map<String, String> properties = new HashMap<>();
      for (List<String> row : listed) {
        // Asked for alone, since in the whole list a value's further lines look like other keys.
        List<List<String>> lines = hive.rows(show + "(" + Sql.string(row.get(0)) + ")");
        StringBuilder value = new StringBuilder(lines.get(0).get(1));
        lines.stream().skip(1).forEach(line -> value.append('\n').append(String.join("\t", line)));
        properties.put(row.get(0), value.toString());
      }
      if (listed.equals(tulipRows(hive.rows(show)))) {
        return properties;
      }
    }
  }

  private static List<List<String>> tulipRows(List<List<String>> properties) {
    return properties.stream().filter(row -> row.get(0).startsWith("tulip.")).toList();
  }

  @Nullable String property(String key) {
    return properties.get(key);
  }

  StructType columns() {
    String fields =
        IntStream.range(0, columnNames.size())
            .mapToObj(
                i ->
                    Sql.name(columnNames.get(i))
                        + " "
                        + NESTED_NAME.matcher(columnTypes.get(i)).replaceAll("`$1`:"))
            .collect(Collectors.joining(", "));
    return Evolution.start(LoggingSchema.parse("t {" + fields + "}")).columns();
  }
}
