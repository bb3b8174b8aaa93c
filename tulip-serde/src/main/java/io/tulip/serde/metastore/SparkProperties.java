package io.tulip.serde.metastore;

import io.tulip.core.schema.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Table;

/** What Spark keeps in a table's properties. */
final class SparkProperties {
  static final String STATISTICS = "spark.sql.statistics.";

  private static final String SCHEMA = "spark.sql.sources.schema";

  private SparkProperties() {}

  /** Its own copy of the columns. It writes that with each of its statements that set them. */
  static Map<String, String> schema(Table table) {
    Map<String, String> pieces =
        new HashMap<>(table.isSetParameters() ? table.getParameters() : Map.of());
    pieces.keySet().removeIf(key -> !key.startsWith(SCHEMA));
    return pieces;
  }

  /** It would parse a column's old minimum and maximum as values of the new type. */
  static void forgetStatistics(Table table, List<String> columns) {
    for (String column : columns) {
      String prefix = Field.key(STATISTICS + "colStats." + column + ".");
      table.getParameters().keySet().removeIf(key -> Field.key(key).startsWith(prefix));
    }
  }
}
