package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code format("tulip")}, which needs no extension. */
class PathsIT {
  private static final String V1 = "t v1 { 1: a int, 2: s struct<1: x int, 2: y int> }";
  private static final String V2 =
      "t v2 { 1: a int until 2, 3: b bigint since 2 from 1, 2: s struct<1: x int until 2, 3: z int since 2 from 1, 2: y int> }";

  private final Path directory = TestSpark.newDirectory().resolve("files");
  private final String path = directory.toString();

  @Test
  void everyTypeComesBackWithItsPartitions() {
    String query =
        "SELECT *, timestamp_ntz'2021-03-14 02:30:00' AS local, array(timestamp_ntz'1500-01-01') AS locals,"
            + " id % 2 AS p FROM "
            + EveryType.parquetTwin(Route.SERDE.spark());
    writer(query).partitionBy("p").save(path);
    Dataset<Row> written = Route.SERDE.sql(query);
    Dataset<Row> read = reader().load(path);
    assertThat(read.schema().catalogString()).isEqualTo(written.schema().catalogString());
    assertThat(TestSpark.rows(read)).isEqualTo(TestSpark.rows(written));
    assertThat(
            reader()
                .load(path)
                .where("local = timestamp_ntz'2021-03-14 02:30:00' AND p = 1")
                .count())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void theNewestHistoryAmongTheFilesGivesTheColumns(Route route) {
    writeBothVersions();
    Dataset<Row> read = route.spark().read().format("tulip").load(path);
    assertThat(TestSpark.rows(read.select("b", "s.z"))).containsExactly("1|10", "2|20");
    assertThat(TestSpark.rows(read.select("s.z"))).containsExactly("10", "20");
  }

  @Test
  void theHistoryIsFoundHoweverThePathIsSpelled() {
    writeBothVersions();
    String relative = Path.of("").toAbsolutePath().relativize(directory).toString();
    for (String spelling : List.of(path + "/", path + "/part-*", "file://" + path, relative)) {
      assertThat(TestSpark.rows(reader().load(spelling).select("b")))
          .as(spelling)
          .containsExactly("1", "2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aReadThatWouldLeaveFilesOutIsRefused(Route route) throws IOException {
    Table.write(directory, V1, "SELECT 1 AS a");
    Path onlyFile = Table.files(directory).get(0);
    Files.writeString(Files.createDirectory(directory.resolve("docs")).resolve("README"), "logs");
    DataFrameReader reader = route.newSession().read().format("tulip");
    assertThat(reader.load(path).count()).isOne();

    Table.write(directory.resolve("below"), V1, "SELECT 2 AS a");
    assertThatThrownBy(() -> reader.load(path).count())
        .hasMessageContainingAll("leave out files such as", "/below/", "recursiveFileLookup");
    assertThat(reader.load(onlyFile.toString()).count()).isOne();
    reader.option("pathGlobFilter", "*.tulip");
    assertThat(reader.option("recursiveFileLookup", false).load(path).count()).isOne();
    assertThat(reader.option("recursiveFileLookup", true).load(path).count()).isEqualTo(2);
  }

  @Test
  void soIsOneThatWouldLeaveOutTheFilesBesideThePartitions() {
    Table.write(directory.resolve("p=1"), V1, "SELECT 1 AS a");
    Table.write(directory.resolve("p=1/below"), V1, "SELECT 2 AS a");
    assertThat(reader().load(path).count()).isEqualTo(2);

    Table.write(directory, V1, "SELECT 3 AS a");
    assertThatThrownBy(() -> reader().load(path).count()).hasMessageContaining("leave out files");
  }

  @Test
  void anOptionIsTulipsOnlyIfItsNameSaysSo() {
    writeBothVersions();
    Dataset<Row> read =
        reader().option("name", "logs").option("TULIP.on.corrupt", "fail").load(path);
    assertThat(TestSpark.rows(read.select("b"))).containsExactly("1", "2");
    writer("SELECT 3L AS b")
        .option("file.outputformat", "TextOutputFormat")
        .mode("append")
        .save(path);

    assertThatThrownBy(() -> reader().option("tulip.schema.verison", "1").load(path))
        .hasMessageContaining("did you mean tulip.schema.version?");
    assertThatThrownBy(
            () -> reader().option("tulip.oncorrupt", "skip").schema("b long").load(path).count())
        .hasMessageContaining("did you mean tulip.on.corrupt?");
    assertThatThrownBy(
            () -> writer("SELECT 4L AS b").option("tulip.shema", V2).mode("overwrite").save(path))
        .hasMessageContaining("did you mean tulip.schema?");
    assertThat(reader().load(path).count()).isEqualTo(3);
  }

  @Test
  void aVersionOrAHistoryOrASchemaCanBeGiven() {
    writeBothVersions();
    assertThat(TestSpark.rows(reader().option("tulip.schema.version", "1").load(path).select("a")))
        .containsExactly("1", "2");
    assertThat(TestSpark.rows(reader().option("tulip.schema", V1).load(path).select("s.x")))
        .containsExactly("10", "20");
    assertThat(TestSpark.rows(reader().schema("B bigint").load(path))).containsExactly("1", "2");
    assertThatThrownBy(
            () -> reader().option("tulip.schema", V2).schema("b int").load(path).collect())
        .hasStackTraceContaining("column b is bigint in the history but int in Spark");
  }

  @Test
  void aStreamReadsOldFilesUnderTheNewestHistoryAndWritesThem() throws Exception {
    writeBothVersions();
    String output = directory.resolveSibling("output").toString();
    Route.SERDE
        .spark()
        .readStream()
        .format("tulip")
        .schema(reader().load(path).schema())
        .option("maxFilesPerTrigger", 1)
        .load(path)
        .writeStream()
        .format("tulip")
        .option("tulip.schema", V2)
        .option("checkpointLocation", directory.resolveSibling("checkpoint").toString())
        .trigger(Trigger.AvailableNow())
        .start(output)
        .awaitTermination();
    assertThat(TestSpark.rows(reader().load(output)))
        .containsExactly("1|{10, null}", "2|{20, null}");
  }

  @Test
  void tablesMadeFromTheFilesDoNotInheritTheirHistory() {
    writeBothVersions();
    Dataset<Row> copy =
        Route.COLUMNAR.spark().read().format("tulip").load(path).selectExpr("b", "7 AS a");
    copy.createOrReplaceTempView("copy");
    Route.COLUMNAR.sql("CREATE TABLE hive_copy STORED AS TULIP AS TABLE copy");
    copy.write().format("tulip").saveAsTable("spark_copy");
    assertThat(Route.COLUMNAR.rows("TABLE hive_copy")).containsExactly("1|7", "2|7");
    assertThat(Route.COLUMNAR.rows("TABLE spark_copy")).containsExactly("1|7", "2|7");
  }

  @ParameterizedTest
  @EnumSource
  void copiesAreMatchedByNameInAStreamAndAmongSeveralPaths(Route route) throws Exception {
    writeBothVersions();
    Dataset<Row> copy = reader().load(path).selectExpr("b AS a", "b", "7 AS extra");
    String first = directory.resolveSibling("first").toString();
    String second = directory.resolveSibling("second").toString();
    copy.write().format("tulip").save(first);
    copy.write().format("tulip").save(second);

    route
        .spark()
        .readStream()
        .format("tulip")
        .schema(copy.schema())
        .load(first)
        .writeStream()
        .format("memory")
        .queryName("streamed_copy")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();

    assertThat(TestSpark.rows(route.sql("TABLE streamed_copy"))).containsExactly("1|1|7", "2|2|7");
    assertThat(
            TestSpark.rows(
                route.spark().read().format("tulip").schema(copy.schema()).load(first, second)))
        .containsExactly("1|1|7", "1|1|7", "2|2|7", "2|2|7");
    assertThat(
            TestSpark.rows(reader().schema(copy.schema()).load(directory.getParent() + "/*irst")))
        .containsExactly("1|1|7", "2|2|7");
  }

  @Test
  void aRememberedHistoryAlsoServesItsFilesInOtherDirectories() {
    writeBothVersions();
    Path other = directory.resolveSibling("other");
    Table.write(other, V1, "SELECT 3 AS a");

    Dataset<Row> both = reader().schema(reader().load(path).schema()).load(path, other.toString());

    assertThat(TestSpark.rows(both.select("b"))).containsExactly("1", "2", "3");
    assertThat(TestSpark.rows(reader().schema(both.schema()).load(other.toString()).select("b")))
        .containsExactly("3");
  }

  @Test
  void aCopyIsFilteredByItsOwnTypes() {
    writeBothVersions();
    Dataset<Row> copy = reader().load(path).selectExpr("b AS a", "string(b) AS b", "s.z AS s");
    String other = directory.resolveSibling("other").toString();
    copy.write().format("tulip").save(other);

    Dataset<Row> read = reader().schema(copy.schema()).load(other);

    assertThat(TestSpark.rows(read.where("a = 2 AND b >= '2' AND s IN (20, 30)")))
        .containsExactly("2|2|20");
  }

  @Test
  void aCharStaysOneUntilItIsCast() {
    Route.SERDE.sql("CREATE TABLE padded (c char(3)) USING parquet");
    Route.SERDE.sql("INSERT INTO padded VALUES ('a')");
    String union = "SELECT %s AS c FROM padded UNION ALL SELECT '%s'";

    for (String text : List.of("b", "longer")) {
      assertThatThrownBy(() -> writer(union.formatted("c", text)).mode("overwrite").save(path))
          .hasStackTraceContaining("is a char(3) to Spark, but has a text of " + text.length());
    }
    writer(union.formatted("CAST(c AS string)", "b")).mode("overwrite").save(path);
    assertThat(TestSpark.rows(reader().load(path))).containsExactly("a  ", "b");
  }

  @Test
  void aTableUsingTulipReadsItsChars() {
    Route.SERDE.sql("CREATE TABLE chars (c char(3), s struct<c:char(2)>) USING tulip");
    Route.SERDE.sql("INSERT INTO chars VALUES ('a', struct('b'))");
    Route.SERDE.sql("CREATE TABLE more_chars USING tulip AS TABLE chars");

    assertThat(TestSpark.rows(Route.SERDE.sql("TABLE more_chars"))).containsExactly("a  |{b }");
  }

  @Test
  void aMapOfBothKindsOfTimestampIsRefused() {
    String map = "map(timestamp_ntz'2020-01-01', timestamp'2020-01-01')";

    assertThatThrownBy(() -> writer("SELECT array(named_struct('m', " + map + ")) AS a").save(path))
        .hasMessageStartingWith("column a.m is a map<timestamp_ntz,timestamp>");
  }

  @Test
  void compressionCanBeTurnedOff() throws IOException {
    String query = "SELECT concat(repeat('a', 100), id) AS s FROM range(0, 1000, 1, 1)";
    writer(query).option("compression", "NONE").save(path);
    assertThat(Files.size(Table.files(directory).get(0))).isGreaterThan(100_000);
    assertThat(TestSpark.rows(reader().load(path)))
        .isEqualTo(TestSpark.rows(Route.SERDE.sql(query)));
    writer(query).option("compression", "zstd").mode("overwrite").save(path);
    assertThat(Files.size(Table.files(directory).get(0))).isLessThan(10_000);
    assertThatThrownBy(() -> writer(query).option("compression", "lzo").mode("append").save(path))
        .hasMessage("compression is 'lzo'; set it to zstd or none");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 AS other                        | the history has no field for Spark's column other
          1 AS v                            | column v is varchar(2) in the history but int in Spark
          concat('a', 'bc') AS v            | column v is a varchar(2), which cannot hold a text of 3 bytes
          array(1, NULL) AS a               | column a is given a NULL where its type says not null
          """)
  void whatAHistoryCannotHoldIsRefused(String column, String refusal) {
    assertThatThrownBy(
            () ->
                Table.write(
                    directory,
                    "t v1 { 1: v varchar(2), 2: a array<int not null> }",
                    "SELECT " + column))
        .hasStackTraceContaining(refusal);
  }

  @Test
  void aTypeThatTulipLacksIsRefusedByName() {
    assertThatThrownBy(() -> writer("SELECT named_struct('i', interval 1 day) AS s").save(path))
        .hasMessageStartingWith("column s.i has the type interval day, which is not supported");
  }

  /** The older version last, as in a rolling deploy. */
  private void writeBothVersions() {
    Table.write(directory, V2, "SELECT named_struct('z', 20) AS s, 2L AS B");
    Table.write(directory, V1, "SELECT 1 AS a, named_struct('x', 10) AS s");
  }

  private static DataFrameWriter<Row> writer(String query) {
    return Route.SERDE.sql(query).write().format("tulip");
  }

  private static DataFrameReader reader() {
    return Route.SERDE.spark().read().format("tulip");
  }
}
