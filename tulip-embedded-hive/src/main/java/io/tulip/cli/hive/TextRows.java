package io.tulip.cli.hive;

import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result's values as Hive itself spells them, with binary ones as {@code 0x} and hex digits.
 *
 * <p>Hive sends dates, timestamps and decimals as text, but every getter of its driver, {@code
 * getString} included, passes them through {@code java.sql} types in the JVM's zone. That moves a
 * time that daylight saving skips, and a date that the calendar reform of 1582 skips. The text as
 * sent is only to be had from the driver's protected field.
 */
public final class TextRows {
  private final ResultSet results;
  private final Field rowAsSent;
  private final List<ResultColumn> columns = new ArrayList<>();

  /** Reads from a result set of Hive's driver, which the caller closes. */
  public TextRows(ResultSet results) throws SQLException {
    this.results = results;
    this.rowAsSent = rowField(results);
    ResultSetMetaData metadata = results.getMetaData();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      ResultColumn.Kind kind = ResultColumn.Kind.ofJdbcType(metadata.getColumnType(i));
      columns.add(new ResultColumn(metadata.getColumnLabel(i), kind));
    }
  }

  public List<ResultColumn> columns() {
    return List.copyOf(columns);
  }

  /** Returns the next row, with null for each NULL, or null after the last row. */
  public @Nullable List<@Nullable String> next() throws SQLException {
    if (!results.next()) {
      return null;
    }
    List<@Nullable String> row = new ArrayList<>(columns.size());
    for (Object value : currentRow()) {
      row.add(text(value));
    }
    return row;
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }

  private @Nullable Object[] currentRow() {
    try {
      return (Object[]) rowAsSent.get(results);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read the row of Hive's driver", e);
    }
  }

  /** Found through the instance, since a remote driver has a class loader of its own. */
  private static Field rowField(ResultSet results) {
    try {
      Field row = results.getClass().getSuperclass().getDeclaredField("row");
      row.setAccessible(true);
      return row;
    } catch (NoSuchFieldException e) {
      throw new IllegalArgumentException("not a result set of Hive's driver: " + results, e);
    }
  }
}
