package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** The two ways in which Spark reads a table. They are two sessions over one catalog. */
enum Route {
  /** With only the jar. */
  SERDE("Scan hive"),
  /** With the extension. */
  COLUMNAR("FileScan tulip");

  private static final SparkSession PLAIN = TestSpark.builder("local[4]").getOrCreate();
  private static final SparkSession EXTENDED = extendedSession();

  private final String scan;

  Route(String scan) {
    this.scan = scan;
  }

  SparkSession spark() {
    SparkSession spark = this == SERDE ? PLAIN : EXTENDED;
    SparkSession.setActiveSession(spark);
    return spark;
  }

  /** One in which Tulip has not been used yet. */
  SparkSession newSession() {
    SparkSession spark = spark().newSession();
    SparkSession.setActiveSession(spark);
    return spark;
  }

  Dataset<Row> sql(String sql, Object... arguments) {
    return spark().sql(arguments.length == 0 ? sql : sql.formatted(arguments));
  }

  /** The result of a query that must take this route. */
  List<String> rows(String sql, Object... arguments) {
    Dataset<Row> query = sql(sql, arguments);
    assertThat(TestSpark.plan(query)).as(sql).contains(scan);
    return TestSpark.rows(query);
  }

  /** Runs a check under a setting, given as {@code name = value}. */
  void with(String setting, Runnable check) {
    sql("SET " + setting);
    try {
      check.run();
    } finally {
      sql("RESET " + setting.split(" ")[0]);
    }
  }

  @SuppressWarnings("unchecked") // The tests know the bundle only by names, as its users do.
  private static SparkSession extendedSession() {
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    try {
      Object extension = Class.forName(TestSpark.EXTENSION).getConstructor().newInstance();
      return SparkSession.builder()
          .withExtensions((Function1<SparkSessionExtensions, BoxedUnit>) extension)
          .getOrCreate();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
