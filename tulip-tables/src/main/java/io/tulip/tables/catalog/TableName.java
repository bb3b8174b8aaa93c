package io.tulip.tables.catalog;

import org.jspecify.annotations.Nullable;

/** A table, perhaps in a database. {@code toString} is for messages. */
public record TableName(@Nullable String database, String table) {
  public static TableName of(String table) {
    return new TableName(null, table);
  }

  /** NAME or DB.NAME. Hive allows no dot in either. */
  public static TableName parse(String text) {
    int dot = text.indexOf('.');
    return dot < 0 ? of(text) : new TableName(text.substring(0, dot), text.substring(dot + 1));
  }

  @Override
  public String toString() {
    return (database == null ? "" : database + ".") + table;
  }
}
