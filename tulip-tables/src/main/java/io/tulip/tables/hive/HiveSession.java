package io.tulip.tables.hive;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs statements on a connection to Hive. A failure has Hive's own as its cause. */
public record HiveSession(Connection connection) {
  public void execute(String sql) throws IOException {
    try (Statement statement = connection.createStatement()) {
      HiveStatements.execute(statement, sql);
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** With an empty string for each NULL. */
  public List<List<String>> rows(String sql) throws IOException {
    try (Statement statement = connection.createStatement()) {
      if (!HiveStatements.execute(statement, sql)) {
        throw new IOException("Hive returned no result for: " + sql);
      }
      ResultSet results = statement.getResultSet();
      List<List<String>> rows = new ArrayList<>();
      while (results.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(requireNonNullElse(results.getString(i), ""));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
