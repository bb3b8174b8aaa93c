package io.tulip.cli.table;

import io.tulip.core.TulipException;
import io.tulip.serde.TulipSchemaHook;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Runs DDL with the hook named for the session. A server that would not turn it on by itself, or
 * whose jar lacks it, then cannot commit a version unchecked.
 */
final class GuardedStatement {
  private static final String HOOKS = "hive.exec.pre.hooks";
  private static final String HOOK = TulipSchemaHook.class.getName();

  private GuardedStatement() {}

  static void execute(Connection connection, String sql) throws SQLException {
    String shown = TableState.rows(connection, "SET " + HOOKS).get(0).get(0);
    String others = shown.startsWith(HOOKS + "=") ? shown.substring(HOOKS.length() + 1) : "";
    try (Statement statement = connection.createStatement()) {
      boolean named = !others.contains(HOOK) && set(statement, others + "," + HOOK);
      try {
        statement.execute(sql);
      } catch (SQLException e) {
        throw String.valueOf(e.getMessage()).contains("ClassNotFoundException: " + HOOK)
            ? outdated(e)
            : e;
      } finally {
        if (named) {
          set(statement, others);
        }
      }
    }
  }

  /** A server under SQL authorization forbids the setting, and relies on its own. */
  private static boolean set(Statement statement, String hooks) {
    try {
      statement.execute("SET " + HOOKS + "=" + hooks.replaceFirst("^,", ""));
      return true;
    } catch (SQLException forbidden) {
      return false;
    }
  }

  private static SQLException outdated(SQLException cause) {
    TulipException advice =
        new TulipException(
            "the server has no Tulip jar, or one older than this command; install this release's there");
    advice.addSuppressed(cause);
    return new SQLException(advice.getMessage(), advice);
  }
}
