package io.tulip.cli.sql;

import io.tulip.cli.hive.TextRows;
import io.tulip.cli.output.Format;
import io.tulip.cli.output.RowPrinter;
import io.tulip.tables.hive.HiveStatements;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection, which it owns, and prints their results. */
public final class Session implements AutoCloseable {
  private final Connection connection;
  private final Format format;
  private final Writer out;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  public Session(Connection connection, Format format, Writer out) {
    this.connection = connection;
    this.format = format;
    this.out = out;
  }

  void run(String sql) throws SQLException, IOException {
    cancelled = false;
    try (Statement statement = connection.createStatement()) {
      running = statement;
      if (HiveStatements.execute(statement, sql)) {
        print(new TextRows(statement.getResultSet()));
      }
    } catch (SQLException e) {
      throw cancelled ? cancellation() : e;
    } finally {
      running = null;
      out.flush();
    }
  }

  /** Makes the running statement, if there is one, fail. For another thread to call. */
  void cancel() throws SQLException {
    Statement statement = running;
    if (statement != null) {
      cancelled = true;
      statement.cancel();
    }
  }

  private void print(TextRows rows) throws SQLException, IOException {
    RowPrinter printer = format.printer(rows.columns(), out);
    for (var row = rows.next(); row != null; row = rows.next()) {
      if (cancelled) {
        throw cancellation();
      }
      printer.print(row);
    }
    printer.finish();
  }

  private static SQLException cancellation() {
    return new SQLException("the statement was cancelled");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
