package io.tulip.benchmarks.spark;

import io.tulip.benchmarks.query.Rounds;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;

/** What is timed: from the text of a query, through planning, to its result. */
enum Job {
  WRITE("Write, from rows in memory"),
  INSERT("INSERT into a table, from rows in memory"),
  PARTITIONS("INSERT into 16 partitions, from rows in memory"),
  INGEST("JSON lines into a new table, with inference"),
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

  boolean needsExtension() {
    return this == INSERT || this == PARTITIONS || this == INGEST;
  }

  Rounds.Lap on(Tables tables) {
    return new Rounds.Lap() {
      @Override
      public void prepare(String format) {
        Job.this.prepare(tables, format);
      }

      @Override
      public Object run(String format) {
        return Job.this.run(tables, format);
      }

      @Override
      public Object check() {
        return Job.this.check(tables);
      }
    };
  }

  private void prepare(Tables tables, String format) {
    switch (this) {
      case INSERT -> tables.createTarget(format, false);
      case PARTITIONS -> tables.createTarget(format, true);
      case INGEST -> tables.prepareIngestion();
      default -> {}
    }
  }

  private Set<Row> check(Tables tables) {
    return switch (this) {
      case INSERT, PARTITIONS -> Set.copyOf(Tables.checksum(tables.sql("TABLE target")));
      // Each side infers types of its own.
      case INGEST -> Set.copyOf(tables.sql("SELECT count(*) FROM target").collectAsList());
      default -> Set.of();
    };
  }

  private Set<Row> run(Tables tables, String format) {
    return switch (this) {
      case WRITE -> {
        tables.write(format, "written");
        yield Set.of();
      }
      case INSERT -> Set.copyOf(tables.sql("INSERT INTO target TABLE source").collectAsList());
      case PARTITIONS ->
          Set.copyOf(
              tables
                  .sql("INSERT INTO target SELECT *, int(rand(1) * 16) FROM source")
                  .collectAsList());
      case INGEST -> {
        tables.ingest(format);
        yield Set.of();
      }
      case SCAN -> {
        Dataset<Row> table = tables.sql("TABLE " + format);
        String digests = String.join(", ", Leaves.of(table.schema(), Job::digest));
        // The sum keeps Tulip from answering by its bounds.
        yield Set.copyOf(
            tables.sql("SELECT sum(1), " + digests + " FROM " + format).collectAsList());
      }
      case ROWS -> {
        tables.sql("TABLE " + format).write().format("noop").mode("append").save();
        yield Set.of();
      }
      case AGGREGATE ->
          Set.copyOf(tables.sql(tables.workload().filteredAggregate(format)).collectAsList());
    };
  }

  /** Cheap aggregates that need every value decoded. ORC does not keep the order of a map. */
  private static String digest(String path, DataType type) {
    if (type instanceof MapType) {
      return "sum(hash(array_max(map_keys(%s)), array_max(map_values(%<s))))".formatted(path);
    }
    if (type instanceof ArrayType) {
      return "sum(hash(" + path + "))";
    }
    return type instanceof StringType ? "sum(octet_length(" + path + "))" : "max(" + path + ")";
  }
}
