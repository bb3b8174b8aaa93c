package io.tulip.cli.table;

import io.tulip.cli.hive.TextRows;
import io.tulip.core.TulipException;
import io.tulip.core.schema.StructType;
import io.tulip.serde.HiveTypes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What Hive says of a Tulip table.
 *
 * @param properties only Tulip's
 * @param layoutColumns those that its files are clustered or sorted by
 */
record TableState(
    Map<String, String> properties,
    List<String> columnNames,
    List<String> columnTypes,
    List<String> layoutColumns) {
  // Finds a and b in [a, b], and in [Order(col:a, order:1), Order(col:b, order:0)].
  private static final Pattern LAYOUT_COLUMN =
      Pattern.compile("(?<=\\[|, |col:)(?!Order\\(|order:)[^,\\]]+");
  private static final String SERDE = "io.tulip.serde.TulipSerDe";

  static TableState load(Connection connection, TableName table) throws SQLException {
    List<List<String>> description = rows(connection, "DESCRIBE FORMATTED " + table.sql());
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
    Map<String, String> properties = new HashMap<>();
    for (List<String> row : rows(connection, "SHOW TBLPROPERTIES " + table.sql())) {
      String key = row.get(0);
      if (key.startsWith("tulip.")) {
        // Asked for alone, since in the whole list a value's further lines look like other keys.
        List<List<String>> lines =
            rows(connection, "SHOW TBLPROPERTIES " + table.sql() + "(" + Sql.string(key) + ")");
        StringBuilder value = new StringBuilder(lines.get(0).get(1));
        lines.stream().skip(1).forEach(line -> value.append('\n').append(String.join("\t", line)));
        properties.put(key, value.toString());
      }
    }
    List<String> layout =
        description.stream()
            .filter(
                row ->
                    row.get(0).startsWith("Bucket Columns:")
                        || row.get(0).startsWith("Sort Columns:"))
            .flatMap(row -> LAYOUT_COLUMN.matcher(row.get(1)).results().map(MatchResult::group))
            .toList();

    return new TableState(
        properties,
        columns.stream().map(row -> row.get(0).strip()).toList(),
        columns.stream().map(row -> row.get(1).strip()).toList(),
        layout);
  }

  @Nullable String property(String key) {
    return properties.get(key);
  }

  StructType columns() {
    return HiveTypes.toStruct(
        columnNames, columnTypes, Arrays.asList(new String[columnNames.size()]));
  }

  static List<List<String>> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      TextRows text = new TextRows(results);
      for (List<@Nullable String> row; (row = text.next()) != null; ) {
        rows.add(row.stream().map(value -> Objects.requireNonNullElse(value, "")).toList());
      }
      return rows;
    }
  }
}
