package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans whose rows Spark's own code makes, as on a version of Spark that is not tested. */
class FallbackIT {
  static final String NO_INTERNALS = "spark.tulip.internals = false";

  private static Table nested;

  @BeforeAll
  static void writeRows() {
    LoopTwins.create();
    String history = "t v1 { 1: a array<array<double>> }";
    nested =
        Table.withHistory(history)
            .add(history, "SELECT array(array(NULL, 1.5D), array(NULL, 1.5D)) AS a");
  }

  @BeforeEach
  void forbidInternals() {
    inBothSessions("SET " + NO_INTERNALS);
  }

  @AfterEach
  void allowInternals() {
    inBothSessions("RESET spark.tulip.internals");
  }

  @ParameterizedTest
  @MethodSource("io.tulip.it.spark.LoopTwins#queries")
  void aQueryAnswersAsOnParquet(String query) {
    Dataset<Row> tulip = Route.COLUMNAR.sql(query, "loop_tulip");

    assertThat(tulip.collectAsList()).isNotEmpty();
    assertThat(TestSpark.plan(tulip)).contains("FileScan tulip").doesNotContain("TulipToRow");
    assertThat(TestSpark.rows(tulip))
        .isEqualTo(TestSpark.rows(Route.COLUMNAR.sql(query, "loop_parquet")));
  }

  @Test
  void scalarsStayInBatchesAndNestedValuesLeaveInRows() {
    assertThat(TestSpark.plan(Route.COLUMNAR.sql("SELECT id, s, p FROM loop_tulip")))
        .contains("ColumnarToRow", "Batched: true");
    assertThat(TestSpark.plan(Route.COLUMNAR.sql("SELECT id, a FROM loop_tulip")))
        .contains("Batched: false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"FALLBACK", "NO_CODEGEN"})
  void aTableOfEveryTypeReadsAsItsTwin(String codegen) {
    String twin = EveryType.parquetTwin(Route.SERDE.spark());
    Table table = Table.withColumns(EveryType.COLUMNS).insert("TABLE " + twin);
    List<String> expected = TestSpark.rows(Route.COLUMNAR.sql("TABLE " + twin));

    Route.COLUMNAR.with(
        "spark.sql.codegen.factoryMode = " + codegen,
        () -> assertThat(Route.COLUMNAR.rows("TABLE %s", table)).isEqualTo(expected));
  }

  @Test
  void aNullInANestedArrayStaysNull() {
    // Spark 4.3 gets this wrong on Parquet, so that is no oracle.
    nested.shows("SELECT array_distinct(a) FROM %s", "[[null, 1.5]]");
  }

  @Test
  void soItDoesInAQueryThatWasPlannedBeforeTheSetting() {
    assumeFalse(
        Route.COLUMNAR.spark().version().matches("(3\\.5|4\\.0)\\..*"),
        "these fail an assertion of their own if a scan changes its mind about batches");
    allowInternals();
    // With a shuffle, adaptive execution finishes the plan only as it runs.
    Dataset<Row> query =
        Route.COLUMNAR.sql("SELECT max(string(array_distinct(a))) FROM %s", nested);
    assertThat(TestSpark.plan(query)).contains("Batched: true");
    forbidInternals();

    assertThat(query.collectAsList().get(0).getString(0)).isEqualTo("[[null, 1.5]]");
  }

  @ParameterizedTest
  @EnumSource
  void theSettingDecidesWhoFillsTheRows(Route route) {
    String place = TestSpark.newDirectory().resolve("rows").toString();
    route.sql("SELECT array(id) a FROM range(0, 5, 1, 1)").write().format("tulip").save(place);

    // Spark writes each row over the last, and Tulip lays them side by side.
    assertThat(distinctOffsets(route, place)).isEqualTo(1);
    allowInternals();
    assertThat(distinctOffsets(route, place)).isEqualTo(5);
  }

  private static long distinctOffsets(Route route, String place) {
    Dataset<Row> scan = route.spark().read().format("tulip").load(place);
    return scan
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .map(row -> ((UnsafeRow) row).getBaseOffset())
        .collect()
        .stream()
        .distinct()
        .count();
  }

  private static void inBothSessions(String statement) {
    for (Route route : Route.values()) {
      route.sql(statement);
    }
  }
}
