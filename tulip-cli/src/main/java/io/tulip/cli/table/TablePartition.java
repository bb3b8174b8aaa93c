package io.tulip.cli.table;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A directory of a table's files, and what Hive must be told of a change in it. */
public final class TablePartition {
  private final Connection connection;
  private final TableName table;
  private final String clause;
  private final String title;
  private final String location;
  private final boolean registered;

  /** {@code clause} is empty for a table without partitions. */
  TablePartition(
      Connection connection,
      TableName table,
      String clause,
      String title,
      String location,
      boolean registered) {
    this.connection = connection;
    this.table = table;
    this.clause = clause;
    this.title = title;
    this.location = location;
    this.registered = registered;
  }

  public String location() {
    return location;
  }

  /** Otherwise Hive would answer count and max from what it knew before a file was added. */
  public void forgetStatistics() throws SQLException {
    if (registered) {
      // Setting one by hand is the only way that SQL has to mark them all as stale.
      alter(clause + " UPDATE STATISTICS SET ('numRows' = '-1', 'rawDataSize' = '-1')");
    }
  }

  public void register() throws SQLException {
    if (!registered) {
      // Without the location, Hive would record that the partition is empty.
      String add = " ADD IF NOT EXISTS" + clause + " LOCATION " + Sql.string(location);
      try {
        alter(add);
      } catch (SQLException raced) {
        // IF NOT EXISTS does not cover a partition that another run adds in the same instant.
        alter(add);
      }
    }
  }

  private void alter(String change) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("ALTER TABLE " + table.sql() + change);
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
