package io.tulip.it.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The JVM of a {@link HiveProcess} that runs SQL. It answers each line of its input with the rows,
 * and then a line that starts with {@link #END} and goes on with the failure, if any.
 */
final class HiveMain {
  static final String END = "#";

  private HiveMain() {}

  /** Takes the metastore's URI and its warehouse. */
  public static void main(String[] arguments) throws Exception {
    PrintStream answers = System.out;
    System.setOut(System.err);
    Object hive =
        open(
            Map.of(
                "hive.metastore.uris", arguments[0],
                "hive.metastore.warehouse.dir", arguments[1],
                "hive.metastore.pre.event.listeners", ""));
    var session = (Connection) hive.getClass().getMethod("connect").invoke(hive);
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(sql -> answer(session, sql, answers));
    Runtime.getRuntime().halt(0);
  }

  /** By name, since this module shares a class path with Spark's Hive. */
  static Object open(Map<String, String> settings) throws ReflectiveOperationException {
    return Class.forName("io.tulip.cli.hive.EmbeddedHive")
        .getMethod("open", Path.class, Map.class)
        .invoke(null, Path.of("warehouse"), settings);
  }

  private static void answer(Connection session, String sql, PrintStream out) {
    String failure = "";
    try (Statement statement = session.createStatement()) {
      if (execute(statement, sql)) {
        print(statement.getResultSet(), out);
      }
    } catch (SQLException e) {
      failure = e.toString().replaceAll("\\R", " ");
    }
    out.println(END + failure);
    out.flush();
  }

  private static boolean execute(Statement statement, String sql) throws SQLException {
    try {
      return (Boolean)
          Class.forName("io.tulip.tables.hive.HiveStatements")
              .getMethod("execute", Statement.class, String.class)
              .invoke(null, statement, sql);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e);
    }
  }

  private static void print(ResultSet rows, PrintStream out) throws SQLException {
    while (rows.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        row.add(rows.getString(i));
      }
      out.println(row);
    }
  }
}
