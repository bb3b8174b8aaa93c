package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A write by path keeps to the history, or the columns, of the place that it goes to. */
class WritesByPathIT {
  private static final String V1 = "t #0000000a v1 { 1: id int, 2: a string }";
  // The old a is now b, and there is a new a.
  private static final String V2 =
      "t #0000000a v2 { 1: id int, 2: a string until 2, 3: b string since 2 from 2, 4: a string since 2 }";
  private static final String OLD_ROW = "SELECT 1 AS id, 'old' AS a";
  private static final String NEW_ROW = "SELECT 2 AS id, 'x' AS a";

  private final Path directory = TestSpark.newDirectory().resolve("files");
  private final String path = directory.toString();

  @ParameterizedTest
  @EnumSource
  void anAppendTakesTheDirectorysHistory(Route route) {
    writeRenamed(directory);
    route.sql(NEW_ROW).write().format("tulip").mode("append").save(path);

    assertThat(read("id", "a", "b")).containsExactly("0|null|null", "1|null|old", "2|x|null");
    Dataset<Row> given = route.spark().read().format("tulip").schema("a string").load(path);
    assertThat(TestSpark.rows(given)).containsExactly("null", "null", "x");
  }

  @Test
  void soDoesEachWriteOfAPartition() {
    writeRenamed(directory.resolve("p=1"));
    append(NEW_ROW).save(path + "/p=2");
    append(NEW_ROW + ", 3 AS p").partitionBy("p").save(path);
    writer(NEW_ROW + ", 4 AS p")
        .partitionBy("p")
        .option("partitionOverwriteMode", "dynamic")
        .mode("overwrite")
        .save(path);
    writer(NEW_ROW).mode("overwrite").save(path + "/p=1");

    assertThat(read("p", "a", "b")).containsExactly("1|x|null", "2|x|null", "3|x|null", "4|x|null");
  }

  @Test
  void soDoesAStream() throws Exception {
    writeRenamed(directory.resolve("p=1"));
    String source = directory.resolveSibling("source").toString();
    append(NEW_ROW).save(source);
    append(NEW_ROW).save(source);

    Route.SERDE
        .spark()
        .readStream()
        .format("tulip")
        .schema("id int, a string")
        .option("maxFilesPerTrigger", 1)
        .load(source)
        .writeStream()
        .format("tulip")
        .option("checkpointLocation", directory.resolveSibling("checkpoint").toString())
        .trigger(Trigger.AvailableNow())
        .start(path + "/p=2")
        .awaitTermination();

    assertThat(read("p", "a", "b"))
        .containsExactly("1|null|null", "1|null|old", "2|x|null", "2|x|null");
  }

  @Test
  void aTableUsingTulipReadsWhatItWrote() {
    Table.write(directory, V1, OLD_ROW);
    Route.SERDE.sql("CREATE TABLE at_v1 USING tulip LOCATION '%s'", path);
    Table.write(directory, V2, "SELECT 0 AS id");
    Route.SERDE.sql("CREATE TABLE declared (id int, a string) USING tulip LOCATION '%s'", path);

    Route.SERDE.sql("INSERT INTO declared VALUES (2, 'x')");
    Route.SERDE.sql("INSERT INTO at_v1 VALUES (3, 'y')");

    assertThat(read("id", "a", "b"))
        .containsExactly("0|null|null", "1|null|old", "2|x|null", "3|null|y");
    assertThat(TestSpark.rows(Route.SERDE.sql("TABLE at_v1"))).contains("1|old", "3|y");
    assertThat(TestSpark.rows(Route.SERDE.sql("TABLE declared"))).contains("1|null", "2|x");
  }

  @ParameterizedTest
  @EnumSource
  void aTablesDirectoryHasItsVersionBeforeAnyFileDoesAndAfterAnOverwrite(Route route) {
    Table table = Table.withHistory(V1).insert("VALUES (0, 'gone')").evolve(V2);
    route.sql("INSERT OVERWRITE %s SELECT 1, NULL, NULL WHERE false", table);
    String location = table.location().toString();
    append(NEW_ROW).save(location + "/below");
    assertThat(route.rows("SELECT a, b FROM " + table)).containsExactly("x|null");

    String fails = "SELECT int(raise_error('killed')) AS id FROM range(1)";
    for (String query : List.of(NEW_ROW + ", 1 AS extra", fails)) {
      var overwrite = route.newSession().sql(query).write().format("tulip").mode("overwrite");
      assertThatThrownBy(() -> overwrite.option("mergeSchema", true).save(location))
          .hasStackTraceContaining(
              query.equals(fails) ? "killed" : "Add the column with ALTER TABLE");
      assertThat(route.rows("TABLE " + table)).hasSize(query.equals(fails) ? 0 : 1);
    }

    route.newSession().sql(NEW_ROW).write().format("tulip").mode("overwrite").save(location);
    table.shows("SELECT a, b FROM %s", "x|null");
  }

  @Test
  void andAfterItIsTruncated() {
    Route.COLUMNAR.sql(
        "CREATE TABLE emptied STORED AS TULIP TBLPROPERTIES ('tulip.schema' = '%s')", V2);
    Route.SERDE.sql("TRUNCATE TABLE emptied");
    append(NEW_ROW).save(Route.SERDE.spark().conf().get("spark.sql.warehouse.dir") + "/emptied");

    assertThat(Route.SERDE.rows("SELECT a, b FROM emptied")).containsExactly("x|null");
  }

  @Test
  void aReadShowsTheVersionThatOnlyTheTableHas() {
    Table table = Table.withHistory(V1).insert(OLD_ROW).evolve(V2);
    var reader = Route.SERDE.spark().read().format("tulip");
    assertThat(TestSpark.rows(reader.load(table.location().toString()).select("a", "b")))
        .containsExactly("null|old");
  }

  @Test
  void aNewColumnNeedsMergeSchema() {
    Table.write(
        directory,
        "t v1 { 1: s array<struct<1: x int>> }",
        "SELECT array(named_struct('x', 1)) AS s");
    String wider = "SELECT array(named_struct('y', 2)) AS s, 3 AS extra";
    for (String mode : List.of("append", "overwrite")) {
      assertThatThrownBy(() -> writer(wider).mode(mode).save(path))
          .hasMessageContainingAll("has no column s.y", "mergeSchema");
    }

    append(wider).option("mergeSchema", true).save(path);
    assertThat(read("s", "extra")).containsExactly("[{1, null}]|null", "[{null, 2}]|3");

    writer("SELECT 'new' AS s").mode("overwrite").option("overwriteSchema", true).save(path);
    assertThat(read("*")).containsExactly("new");
  }

  @Test
  void jobsThatAddColumnsAtOnceEachGetTheirOwn() throws Exception {
    append("SELECT 0 AS id").option("tulip.schema", V1).save(path + "/p=0");
    int count = 6;
    CyclicBarrier start = new CyclicBarrier(count);
    List<Callable<Void>> jobs = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      var job = append("SELECT %d AS id, %1$d AS c%1$d".formatted(i)).option("mergeSchema", true);
      // Spark's own committer cannot share a directory between jobs.
      String partition = path + "/p=" + i;
      jobs.add(
          () -> {
            start.await();
            job.save(partition);
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      for (Future<Void> job : threads.invokeAll(jobs)) {
        job.get();
      }
    } finally {
      threads.shutdown();
    }

    assertThat(
            read(
                "id",
                "concat_ws('', c1, c2, c3, c4, c5, c6)",
                "array_position(array(c1, c2, c3, c4, c5, c6), id)"))
        .containsExactly("0||0", "1|1|1", "2|2|2", "3|3|3", "4|4|4", "5|5|5", "6|6|6");
  }

  @Test
  void aVersionStaysClaimedWhenItsJobFails() {
    Table.write(directory, V1, OLD_ROW);
    assertThatThrownBy(
            () ->
                append("SELECT int(raise_error('killed')) AS id")
                    .option("tulip.schema", V2)
                    .save(path))
        .hasStackTraceContaining("killed");

    String rival = "t #0000000a v2 { 1: id int, 2: a string, 3: c int since 2 }";
    for (String fork : List.of(rival, V1.replace("0a", "0b"))) {
      assertThatThrownBy(() -> append(NEW_ROW).option("tulip.schema", fork).save(path))
          .hasMessageContaining("tulip.schema is not this directory's history");
    }
    append(NEW_ROW).option("tulip.schema", V1).save(path);
    assertThat(read("a", "b")).containsExactly("null|old", "null|x");
  }

  @Test
  void withoutAHistoryTheColumnsAreThoseOfAllTheFiles() {
    append("SELECT 1 AS id, named_struct('x', 1) AS s, 'kept' AS extra").save(path);
    append("SELECT named_struct('y', 2) AS s, 5000000000 AS id").save(path);
    append("SELECT 3 AS id").save(path);

    assertThat(read("*"))
        .containsExactly("1|{1, null}|kept", "3|null|null", "5000000000|{null, 2}|null");
    assertThatThrownBy(() -> append("SELECT 4 AS id").option("tulip.schema", V1).save(path))
        .hasMessageContaining("version 1 of tulip.schema lacks their column");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1L                             | 1.5D                          | column c is double here, but bigint
          array(timestamp_ntz'2020')     | array(timestamp'2020')        | column c is TIMESTAMP_NTZ in the other files
          struct(timestamp'2020' AS t)   | struct(timestamp_ntz'2020' AS t) | column c.t is TIMESTAMP in the other files
          """)
  void aTypeThatCannotJoinTheOthersMayOnlyReplaceThem(String first, String second, String refusal) {
    append("SELECT " + first + " AS c").save(path + "/p=1");
    var other = writer("SELECT " + second + " AS c").mode("overwrite");
    assertThatThrownBy(() -> other.save(path + "/p=2")).hasMessageContaining(refusal);
    assertThatThrownBy(() -> other.mode("append").save(path + "/p=1"))
        .hasMessageContaining(refusal);
    assertThat(read("c")).isEqualTo(TestSpark.rows(Route.SERDE.sql("SELECT " + first)));

    other.mode("overwrite").save(path + "/p=1");
    assertThat(read("c")).isEqualTo(TestSpark.rows(Route.SERDE.sql("SELECT " + second)));
  }

  @Test
  void datasetsThatOnlyLookLikePartitionsAreKeptApartByBasePath() {
    append("SELECT timestamp'2020' AS c").save(path + "/kind=a");
    append("SELECT timestamp_ntz'2020' AS c")
        .option("basePath", path + "/kind=b")
        .save(path + "/kind=b");

    assertThatThrownBy(() -> read("c"))
        .hasMessageContainingAll("/kind=a/", "cannot also be TIMESTAMP");
  }

  private static void writeRenamed(Path directory) {
    Table.write(directory, V2, "SELECT 0 AS id");
    Table.write(directory, V1, OLD_ROW);
  }

  private List<String> read(String... columns) {
    return TestSpark.rows(
        Route.SERDE.spark().read().format("tulip").load(path).selectExpr(columns));
  }

  private static DataFrameWriter<Row> append(String query) {
    return writer(query).mode("append");
  }

  private static DataFrameWriter<Row> writer(String query) {
    return Route.SERDE.sql(query).write().format("tulip");
  }
}
