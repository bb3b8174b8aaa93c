package io.tulip.spark.catalog;

import io.tulip.core.TulipException;
import io.tulip.spark.types.SparkTypes;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Refuses a collation wherever it would be forgotten, and strings then compared by their bytes. */
public final class Collations {
  private Collations() {}

  public static void requireNoneInFiles(StructType schema) {
    refuse(
        "",
        schema,
        name -> !name.equals("UTF8_BINARY"),
        "a file cannot keep it. Cast it to STRING COLLATE UTF8_BINARY");
  }

  /** Spark keeps them beside a Hive table's columns, and drops them once those change. */
  public static void requireNoneIn(CatalogTable table, StructType columns) {
    if (HiveStorage.hasTulipSerDe(table.storage())) {
      refuse(
          "", columns, name -> true, "a Tulip table in Hive cannot keep it. Declare it as STRING");
    }
  }

  public static boolean areIn(DataType type) {
    return (type instanceof StringType && type.simpleString().contains(" collate "))
        || SparkTypes.parts(type).stream().anyMatch(Collations::areIn)
        || SparkTypes.fields(type).stream().anyMatch(field -> areIn(field.dataType()));
  }

  private static void refuse(String path, DataType type, Predicate<String> refused, String why) {
    if (type instanceof StringType) {
      // By its spelling, since Spark 3.5 has no collation to ask for.
      String[] parts = type.simpleString().split(" collate ", 2);
      if (parts.length == 2 && refused.test(parts[1])) {
        throw new TulipException(
            "column %s has the collation %s, and %s, and use COLLATE in queries"
                .formatted(path, parts[1], why));
      }
    }
    SparkTypes.parts(type).forEach(part -> refuse(path, part, refused, why));
    SparkTypes.fields(type)
        .forEach(field -> refuse(SparkTypes.path(path, field), field.dataType(), refused, why));
  }
}
