package io.tulip.benchmarks.spark;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** What is timed: from the text of a query, through planning, to its result. */
enum Job {
  WRITE("Write, from rows in memory"),
  SCAN("Full scan, into an aggregate of every column"),
  ROWS("Full scan, into rows for the noop sink"),
  AGGREGATE("Filtered aggregate");

  private final String title;

  Job(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  /** Returns what every format must agree on. */
  Set<Row> run(Tables tables, String format) {
    return switch (this) {
      case WRITE -> {
        tables.write(format, "written");
        yield Set.of();
      }
      case SCAN -> {
        Dataset<Row> table = tables.sql("TABLE " + format);
        String[] digests = digests("", table.schema()).toArray(String[]::new);
        yield Set.copyOf(table.selectExpr(digests).collectAsList());
      }
      case ROWS -> {
        tables.sql("TABLE " + format).write().format("noop").mode("append").save();
        yield Set.of();
      }
      case AGGREGATE ->
          Set.copyOf(tables.sql(tables.workload().filteredAggregate(format)).collectAsList());
    };
  }

  /** Cheap aggregates that need every value decoded. */
  private static Stream<String> digests(String path, DataType type) {
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields())
          .flatMap(
              field ->
                  digests((path.isEmpty() ? "" : path + ".") + field.name(), field.dataType()));
    }
    if (type instanceof ArrayType || type instanceof MapType) {
      return Stream.of("sum(hash(" + path + "))");
    }
    return Stream.of(
        type instanceof StringType ? "sum(octet_length(" + path + "))" : "max(" + path + ")");
  }
}
