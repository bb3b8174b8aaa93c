package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tulip's extension beside Iceberg's. Each wraps Spark's parser, and adds rules. */
@Tag("iceberg")
@ParameterizedClass(name = "Tulip first: {0}, Iceberg as spark_catalog: {1}")
@CsvSource({"true, true", "true, false", "false, true", "false, false"})
class IcebergIT {
  private static final String ICEBERG =
      "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";
  private static final AtomicInteger COUNT = new AtomicInteger();

  private static SparkSession spark;

  enum Format {
    TULIP("STORED AS TULIP", "FileScan tulip"),
    USING_TULIP("USING tulip", "FileScan tulip"),
    ICEBERG("USING iceberg", "BatchScan");

    private final String clause;
    private final String scan;

    Format(String clause, String scan) {
      this.clause = clause;
      this.scan = scan;
    }
  }

  private final String icebergCatalog;

  IcebergIT(boolean tulipFirst, boolean asSessionCatalog) {
    icebergCatalog = catalogName(asSessionCatalog);
  }

  @BeforeParameterizedClassInvocation
  static void start(boolean tulipFirst, boolean asSessionCatalog) {
    String catalog = "spark.sql.catalog." + catalogName(asSessionCatalog);
    spark =
        TestSpark.builder("local[2]")
            .config(
                "spark.sql.extensions",
                tulipFirst
                    ? TestSpark.EXTENSION + "," + ICEBERG
                    : ICEBERG + "," + TestSpark.EXTENSION)
            .config(
                catalog,
                "org.apache.iceberg.spark."
                    + (asSessionCatalog ? "SparkSessionCatalog" : "SparkCatalog"))
            .config(catalog + ".type", "hive")
            // The built-in metastore has no tables for locks.
            .config("spark.hadoop.iceberg.engine.hive.lock-enabled", false)
            .getOrCreate();
    // Spark creates the built-in metastore's tables, and Iceberg expects to find them.
    spark.sharedState().externalCatalog();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    spark.stop();
  }

  @ParameterizedTest
  @EnumSource
  void aTableKeepsItsValuesThroughARenameAndADrop(Format format) {
    String table = create(format, "(id int, note string, name string, n int)");
    sql("INSERT INTO %s VALUES (1, 'old', 'a', 10)", table);
    sql("ALTER TABLE %s RENAME COLUMN name TO title", table);
    sql("ALTER TABLE %s DROP COLUMN note", table);
    sql("ALTER TABLE %s ADD COLUMNS (note string)", table);
    sql("INSERT INTO %s VALUES (2, 'b', 20, 'new')", table);

    assertThat(spark.table(table).columns()).containsExactly("id", "title", "n", "note");
    assertThat(rows(format, table)).containsExactly("1|a|10|null", "2|b|20|new");
  }

  @ParameterizedTest
  @EnumSource
  void aStreamWritesToATableAndResumes(Format format) throws Exception {
    String table = create(format, "(id bigint)");
    String source = TestSpark.newDirectory().toString();
    Path checkpoint = TestSpark.newDirectory();
    for (int start : List.of(0, 2)) {
      spark.range(start, start + 2).write().mode("append").parquet(source);
      spark
          .readStream()
          .schema("id bigint")
          .parquet(source)
          .writeStream()
          .format(format == Format.ICEBERG ? "iceberg" : "tulip")
          .option("checkpointLocation", checkpoint.toString())
          .trigger(Trigger.AvailableNow())
          .toTable(table)
          .awaitTermination();
    }
    // The stream wrote in a session of its own, and Iceberg caches a table for each.
    if (format == Format.ICEBERG) {
      sql("REFRESH TABLE %s", table);
    }

    assertThat(rows(format, table)).containsExactly("0", "1", "2", "3");
  }

  @Test
  void icebergChangesItsRowsFromATulipTableWhoseOwnStay() {
    String iceberg = create(Format.ICEBERG, "(id int, name string)");
    sql("INSERT INTO %s VALUES (1, 'a'), (2, 'b')", iceberg);
    String tulip = "t" + COUNT.incrementAndGet();
    sql("CREATE TABLE %s STORED AS TULIP AS SELECT id + 1 AS id, name FROM %s", tulip, iceberg);

    sql("UPDATE %s SET name = 'z' WHERE id IN (SELECT id FROM %s)", iceberg, tulip);
    assertThat(rows(Format.ICEBERG, iceberg)).containsExactly("1|a", "2|z");
    sql("MERGE INTO %s i USING %s t ON i.id = t.id WHEN NOT MATCHED THEN INSERT *", iceberg, tulip);
    assertThat(rows(Format.ICEBERG, iceberg)).containsExactly("1|a", "2|z", "3|b");

    assertThatThrownBy(() -> sql("UPDATE %s SET name = 'z'", tulip))
        .hasMessageContaining("INSERT OVERWRITE");
    assertThat(rows(Format.TULIP, tulip)).containsExactly("2|a", "3|b");
  }

  @Test
  void icebergsOwnSyntaxIsStillParsed() {
    String table = create(Format.ICEBERG, "(id int)");
    sql("ALTER TABLE %s ADD PARTITION FIELD id", table);
    sql("INSERT INTO %s VALUES (1), (2)", table);
    sql("CALL %s.system.rewrite_manifests('%s')", icebergCatalog, table);

    assertThat(TestSpark.rows(spark.table(table + ".partitions").select("partition.id")))
        .containsExactly("1", "2");
  }

  private static String catalogName(boolean asSessionCatalog) {
    return asSessionCatalog ? "spark_catalog" : "ice";
  }

  private String create(Format format, String columns) {
    String catalog = format == Format.ICEBERG ? icebergCatalog : "spark_catalog";
    String table = catalog + ".default.t" + COUNT.incrementAndGet();
    sql("CREATE TABLE %s %s %s", table, columns, format.clause);
    return table;
  }

  private static List<String> rows(Format format, String table) {
    assertThat(TestSpark.plan(spark.table(table))).contains(format.scan);
    return TestSpark.rows(spark.table(table));
  }

  private static void sql(String statement, Object... arguments) {
    spark.sql(statement.formatted(arguments));
  }
}
