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
import org.jspecify.annotations.Nullable;

/**
 * What Hive says of a Tulip table.
 *
 * @param properties only Tulip's
 */
record TableState(
    Map<String, String> properties, List<String> columnNames, List<String> columnTypes) {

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
    return new TableState(
        properties(connection, table),
        columns.stream().map(row -> row.get(0).strip()).toList(),
        columns.stream().map(row -> row.get(1).strip()).toList());
  }

  /** Those of one moment, although they take several statements and a commit may come between. */
  private static Map<String, String> properties(Connection connection, TableName table)
      throws SQLException {
    String show = "SHOW TBLPROPERTIES " + table.sql();
    while (true) {
      List<List<String>> listed = tulipRows(rows(connection, show));
      Map<String, String> properties = new HashMap<>();
      for (List<String> row : listed) {
        // Asked for alone, since in the whole list a value's further lines look like other keys.
        List<List<String>> lines = rows(connection, show + "(" + Sql.string(row.get(0)) + ")");
        StringBuilder value = new StringBuilder(lines.get(0).get(1));
        lines.stream().skip(1).forEach(line -> value.append('\n').append(String.join("\t", line)));
        properties.put(row.get(0), value.toString());
      }
      if (listed.equals(tulipRows(rows(connection, show)))) {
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
