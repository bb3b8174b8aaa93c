package io.tulip.tables.hive;

import io.tulip.tables.catalog.CatalogPartition;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;

/** A partition in Hive, or a whole table that has none. */
final class HivePartition implements CatalogPartition {
  private final HiveSession hive;
  private final TableName table;
  private final String clause;
  private final String title;
  private final String location;
  private final boolean registered;

  /** {@code clause} is empty for a table without partitions. */
  HivePartition(
      HiveSession hive,
      TableName table,
      String clause,
      String title,
      String location,
      boolean registered) {
    this.hive = hive;
    this.table = table;
    this.clause = clause;
    this.title = title;
    this.location = location;
    this.registered = registered;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public void forgetStatistics() throws IOException {
    if (registered) {
      // Setting one by hand is the only way that SQL has to mark them all as stale.
      alter(clause + " UPDATE STATISTICS SET ('numRows' = '-1', 'rawDataSize' = '-1')");
    }
  }

  @Override
  public void register() throws IOException {
    if (!registered) {
      // Without the location, Hive would record that the partition is empty.
      String add = " ADD IF NOT EXISTS" + clause + " LOCATION " + Sql.string(location);
      try {
        alter(add);
      } catch (IOException raced) {
        // IF NOT EXISTS does not cover a partition that another run adds in the same instant.
        alter(add);
      }
    }
  }

  private void alter(String change) throws IOException {
    hive.execute("ALTER TABLE " + Sql.name(table) + change);
  }

  @Override
  public String toString() {
    return title;
  }
}
