package io.tulip.cli.hive;

import java.sql.Types;

/** A column of a result. */
public record ResultColumn(String name, Kind kind) {

  /** What the text of a column's values stands for. */
  public enum Kind {
    BOOLEAN,
    NUMBER,
    /** An array, a map or a struct, in Hive's approximation of JSON. */
    NESTED,
    TEXT;

    static Kind ofJdbcType(int type) {
      return switch (type) {
        case Types.BOOLEAN -> BOOLEAN;
        case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> NUMBER;
        case Types.FLOAT, Types.DOUBLE, Types.DECIMAL -> NUMBER;
        case Types.ARRAY, Types.JAVA_OBJECT, Types.STRUCT -> NESTED;
        default -> TEXT;
      };
    }
  }
}
