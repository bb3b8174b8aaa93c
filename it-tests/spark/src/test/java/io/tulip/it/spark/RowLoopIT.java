package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The code that the extension generates above a scan, against Spark's own above Parquet. */
class RowLoopIT {
  @BeforeAll
  static void writeTwins() {
    LoopTwins.create();
  }

  @ParameterizedTest
  @MethodSource("io.tulip.it.spark.LoopTwins#queries")
  void aQueryAnswersAsOnParquet(String query) {
    Dataset<Row> tulip = Route.COLUMNAR.sql(query, "loop_tulip");
    Dataset<Row> parquet = Route.COLUMNAR.sql(query, "loop_parquet");

    assertThat(tulip.collectAsList()).isNotEmpty();
    assertThat(TestSpark.plan(tulip)).containsPattern("\\*\\(\\d+\\) TulipToRow");
    assertThat(TestSpark.rows(tulip)).isEqualTo(TestSpark.rows(parquet));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wholeStage = false", "hugeMethodLimit = 1"})
  void aPlanRunsWithoutGeneratedCode(String setting) {
    List<String> expected = TestSpark.rows(Route.COLUMNAR.sql("TABLE loop_parquet"));
    Route.COLUMNAR.with(
        "spark.sql.codegen." + setting,
        () ->
            assertThat(TestSpark.rows(Route.COLUMNAR.sql("TABLE loop_tulip"))).isEqualTo(expected));
  }

  @Test
  void rowsAndBatchesAreCountedAndALimitStopsTheScan() {
    assertThat(counts("SELECT id FROM loop_tulip")).containsExactly(10_000L, 10L);
    assertThat(counts("SELECT id FROM loop_tulip WHERE p = 0 LIMIT 3")).containsExactly(1024L, 1L);
  }

  @ParameterizedTest
  @EnumSource
  void aNullInANestedArrayStaysNull(Route route) {
    // Spark 4.3 gets this wrong on Parquet, so that is no oracle.
    String history = "t v1 { 1: a array<array<double>> }";
    Table table =
        Table.withHistory(history)
            .add(history, "SELECT array(array(NULL, 1.5D), array(NULL, 1.5D)) AS a");
    Dataset<Row> byPath = route.spark().read().format("tulip").load(table.location().toString());

    assertThat(TestSpark.rows(byPath.selectExpr("array_distinct(a)")))
        .isEqualTo(route.rows("SELECT array_distinct(a) FROM %s", table))
        .containsExactly("[[null, 1.5]]");
  }

  @Test
  void aFilesMetadataStandsBesideItsColumns() {
    Path place = TestSpark.newDirectory();
    Table.write(place, "t v1 { 1: s string }", "SELECT 'a' AS s");
    Dataset<Row> query =
        read("tulip", place.toString()).selectExpr("right(_metadata.file_name, 6)", "s");

    assertThat(TestSpark.rows(query)).containsExactly(".tulip|a");
  }

  @Test
  void millisecondsBecomeMicroseconds() {
    String history = "t v1 { 1: ts timestamp(3) }";
    Table.withHistory(history)
        .add(history, "SELECT timestamp_millis(-1001) AS ts")
        .shows("SELECT unix_micros(ts) FROM %s", "-1001000");
  }

  @Test
  void theWidestScanThatSparkGeneratesCodeForIsRight() {
    String columns =
        IntStream.range(0, 100)
            .mapToObj(i -> "%s(nullif(id, %d)) AS c%<d".formatted(i % 2 == 0 ? "string" : "", i))
            .collect(Collectors.joining(", "));
    Dataset<Row> source = Route.COLUMNAR.sql("SELECT " + columns + " FROM range(101)");
    Path place = TestSpark.newDirectory().resolve("wide");
    source.write().format("tulip").save(place.toString());
    Dataset<Row> wide = read("tulip", place.toString());

    assertThat(TestSpark.plan(wide)).contains("*(1) TulipToRow");
    assertThat(TestSpark.rows(wide)).isEqualTo(TestSpark.rows(source));
  }

  @Test
  void bucketsStillSpareAJoinItsShuffle() {
    Route.COLUMNAR.sql(
        "CREATE TABLE buckets USING tulip CLUSTERED BY (id) INTO 2 BUCKETS AS FROM range(9) SELECT id");
    Dataset<Row> join =
        Route.COLUMNAR.sql("SELECT /*+ MERGE(a) */ id FROM buckets a JOIN buckets b USING (id)");

    assertThat(join.collectAsList()).hasSize(9);
    assertThat(TestSpark.plan(join)).contains("TulipToRow").doesNotContain("Exchange");
  }

  @Test
  void aFailureWhileCodeIsGeneratedKeepsItsClass() {
    // Only without adaptive execution does a join wait for its broadcast at that point.
    Route.COLUMNAR.with(
        "spark.sql.adaptive.enabled = false",
        () -> {
          String join =
              "SELECT /*+ BROADCAST(b) */ s FROM %s JOIN (SELECT if(id < 0, id, raise_error('no')) AS n FROM range(1)) b USING (n)";
          Throwable onParquet =
              catchThrowable(Route.COLUMNAR.sql(join, "loop_parquet")::collectAsList);

          assertThatThrownBy(Route.COLUMNAR.sql(join, "loop_tulip")::collectAsList)
              .hasSameClassAs(onParquet);
        });
  }

  private static Dataset<Row> read(String format, String place) {
    return Route.COLUMNAR.spark().read().format(format).load(place);
  }

  private static List<Long> counts(String sql) {
    Dataset<Row> query = Route.COLUMNAR.sql(sql);
    query.collectAsList();
    SparkPlan loop =
        query
            .queryExecution()
            .executedPlan()
            .find(node -> node.nodeName().equals("TulipToRow"))
            .get();
    return List.of(
        loop.longMetric("numOutputRows").value(), loop.longMetric("numInputBatches").value());
  }
}
