package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.file.TulipFile;
import io.tulip.core.storage.Place;
import io.tulip.tables.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes to a table with the extension. */
class TableWritesIT {
  private static final String PARTITIONED = "(n int) %s PARTITIONED BY (a string, b int)";

  @Test
  void everyTypeGoesThroughTheColumnarWriter() {
    String twin = EveryType.parquetTwin(COLUMNAR.spark());
    Table table = Table.made(EveryType.COLUMNS + "STORED AS TULIP");
    String insert = "INSERT INTO %s TABLE %s".formatted(table, twin);
    assertThat(COLUMNAR.sql("EXPLAIN " + insert).first().getString(0))
        .contains("AppendData")
        .doesNotContain("InsertIntoHiveTable");

    for (Table each : List.of(table.run(insert), Table.made("USING tulip AS TABLE " + twin))) {
      assertThat(COLUMNAR.rows("TABLE %s", each))
          .isEqualTo(TestSpark.rows(COLUMNAR.spark().table(twin)));
    }
    table.refuses("INSERT INTO %s (v) VALUES ('too long')", "5");
  }

  @Test
  void theIndexColumnsReachTheFilesOfEveryWriter() throws IOException {
    Table table =
        Table.made("(n int, s string) STORED AS TULIP TBLPROPERTIES ('tulip.index.columns' = 's')");
    table.run("INSERT INTO %s VALUES (1, 'a')").insert("VALUES (2, 'b')");
    COLUMNAR
        .sql("SELECT '{\"n\":3}' AS value")
        .write()
        .format("tulip-ingest")
        .option("table", table.name())
        .save();
    DataFrameWriter<Row> writer =
        COLUMNAR.sql("SELECT 4 AS n, 'd' AS s").write().format("tulip").mode("append");
    writer.option("tulip.index.columns", "n").saveAsTable(table.name());
    writer.option("tulip.index.columns", "none").save(table.location().toString());

    List<String> lists = new ArrayList<>();
    for (Place file : LiveFiles.under(Place.local(table.location()))) {
      try (TulipFile open = TulipFile.open(file)) {
        lists.add(open.header().orElseThrow().options().indexColumns());
      }
    }
    assertThat(lists).containsExactlyInAnyOrder("s", "s", "s", "n", "none");
    assertThatThrownBy(() -> writer.option("tulip.index.columns", "x").saveAsTable(table.name()))
        .hasStackTraceContaining("tulip.index.columns has 'x'");
  }

  /** A Parquet table of the same kind is the oracle for which partitions an overwrite replaces. */
  @ParameterizedTest
  @ValueSource(strings = {"STORED AS", "USING"})
  void partitionsAreAddedAndReplacedAsParquetsAre(String kind) {
    Table table = Table.made(PARTITIONED.formatted(kind + " tulip"));
    Table twin = Table.made(PARTITIONED.formatted(kind + " parquet"));
    for (String statement :
        List.of(
            "INSERT INTO %s VALUES (1, 'x', 1), (2, 'x', 2), (3, 'a/b:%=é', 1), (4, NULL, NULL), (5, '', 1)",
            "INSERT INTO %s PARTITION (a = 'x', b = '01') VALUES (6)",
            "INSERT INTO %s PARTITION (A = 'y', b) VALUES (7, 1), (8, 2)",
            "INSERT OVERWRITE %s PARTITION (a = 'x', b = 2) VALUES (9)",
            "INSERT OVERWRITE %s PARTITION (a = 'y', b) VALUES (10, 2)",
            "INSERT OVERWRITE %s PARTITION (a = 'x', b = 1) SELECT 1 WHERE false",
            "INSERT INTO %s (b, a) VALUES (3, 'z')",
            "INSERT INTO %s BY NAME SELECT 4 AS B, 'z' AS a",
            "INSERT OVERWRITE %s VALUES (11, 'x', 2)")) {
      table.run(statement);
      twin.run(statement);
      for (String query : List.of("TABLE %s", "SHOW PARTITIONS %s")) {
        assertThat(TestSpark.rows(COLUMNAR.sql(query, table)))
            .as(statement)
            .isEqualTo(TestSpark.rows(COLUMNAR.sql(query, twin)));
      }
    }
  }

  @Test
  void moreAndMorePartitionsTakeOneFileEach() throws IOException {
    Table table = Table.made("(id bigint) PARTITIONED BY (p bigint) STORED AS TULIP");
    COLUMNAR.with(
        "hive.exec.dynamic.partition.mode = strict",
        () -> table.run("INSERT INTO %s SELECT id, id * 7 % 230 FROM range(0, 2300, 1, 1)"));
    assertThat(Table.files(table.location())).hasSize(230);
    assertThat(
            COLUMNAR.rows(
                "SELECT count(*), count(DISTINCT id), count_if(id * 7 %% 230 = p) FROM %s", table))
        .containsExactly("2300|2300|2300");
  }

  @Test
  void aTableMayBeOverwrittenFromItself() {
    Table.made("USING tulip AS SELECT id FROM range(5)")
        .run("INSERT OVERWRITE %s SELECT id FROM %s WHERE id > 2")
        .shows("TABLE %s", "3", "4");
  }

  @Test
  void aPartitionMayLieElsewhere() throws IOException {
    Path elsewhere = TestSpark.newDirectory();
    Table.made("(n int) PARTITIONED BY (p int) STORED AS TULIP")
        .run(
            "ALTER TABLE %s ADD PARTITION (p = 1) LOCATION '" + elsewhere + "'",
            "INSERT INTO %s VALUES (1, 1), (2, 2)")
        .shows("TABLE %s", "1|1", "2|2");
    assertThat(Table.files(elsewhere)).hasSize(1);
  }

  @Test
  void framesAreAppendedByNameOrInsertedByPosition() {
    Table table =
        Table.made(
            "(n bigint, s struct<a:int, b:string>, v varchar(2)) PARTITIONED BY (p int) STORED AS TULIP");
    appending("SELECT 7 AS P, named_struct('b', 'x', 'a', 1Y) AS s, 1 AS n, NULL AS v")
        .saveAsTable(table.name());
    appending("SELECT named_struct('b', 'y') AS s, 8 AS p").saveAsTable(table.name());
    COLUMNAR.sql("SELECT 2, struct(3, 'z'), 'ab', 9").write().insertInto(table.name());
    COLUMNAR
        .sql("SELECT 4, struct(5, 'w'), 'cd', 9")
        .write()
        .mode("overwrite")
        .insertInto(table.name());

    Map.of(
            "SELECT 1 AS p, 2 AS extra", "it has no column extra",
            "SELECT 1 AS p, named_struct('c', 2) AS s", "it has no column s.c",
            "SELECT 1 AS p, 'x' AS n", "column n is bigint, and cannot take string",
            "SELECT 1 AS p, 'abc' AS v", "column v",
            "SELECT 5000000000 AS p", "CAST_OVERFLOW",
            "SELECT 1 AS n", "lack its partition column p")
        .forEach(
            (query, message) ->
                assertThatThrownBy(() -> appending(query).saveAsTable(table.name()), query)
                    .hasStackTraceContaining(message));
    table.shows("TABLE %s", "1|{1, x}|null|7", "null|{null, y}|null|8", "4|{5, w}|cd|9");
  }

  @Test
  void mergeSchemaAddsAndWidens() {
    Table table = Table.made("USING tulip AS SELECT 1 AS n, named_struct('f', 1.5F) AS s");
    appending("SELECT 5000000000 AS n, named_struct('g', array(1), 'f', 0.1D) AS s, 'x' AS extra")
        .option("mergeSchema", true)
        .saveAsTable(table.name());
    appending("SELECT 2Y AS n").option("mergeSchema", true).saveAsTable(table.name());
    assertThatThrownBy(
            () ->
                appending("SELECT 'x' AS n, 1 AS more")
                    .option("mergeSchema", true)
                    .saveAsTable(table.name()))
        .hasStackTraceContaining("cannot take string");

    table.shows("TABLE %s", "1|{1.5, null}|null", "5000000000|{0.1, [1]}|x", "2|null|null");
  }

  @Test
  void jobsAtTheSameTimeEachLandWhole() {
    Table table = Table.made("(job int) PARTITIONED BY (p bigint) STORED AS TULIP");
    assertThat(
            Races.run(
                4,
                (spark, job) ->
                    spark
                        .sql(
                            "SELECT %d AS job, id %% 3 AS p, id AS c%1$d FROM range(30)"
                                .formatted(job))
                        .write()
                        .format("tulip")
                        .mode("append")
                        .option("mergeSchema", true)
                        .saveAsTable(table.name())))
        .isEmpty();
    table.shows(
        "SELECT job, count(*), count(c0), count(c3) FROM %s GROUP BY 1",
        "0|30|30|0", "1|30|0|0", "2|30|0|0", "3|30|0|30");

    assertThat(
            Races.run(
                3,
                (spark, job) ->
                    spark.sql(
                        "INSERT OVERWRITE %s (job, p) SELECT %d, id %% 3 FROM range(30)"
                            .formatted(table, job))))
        .isEmpty();
    table.shows("SELECT count(*), count(DISTINCT job) FROM %s", "30|1");
  }

  @Test
  void aJobThatFailsChangesNothing() throws IOException {
    Table table = Table.made("USING tulip AS SELECT 9L AS id");
    table.refuses(
        "INSERT OVERWRITE %s SELECT id FROM range(0, 4, 1, 4) WHERE assert_true(id < 3) IS NULL",
        "is not true");
    table.shows("TABLE %s", "9");
    assertThat(Table.files(table.location())).hasSize(1);
  }

  @Test
  void cachedRowsAndStatisticsFollow() {
    Table table =
        Table.made("(n int) PARTITIONED BY (p int) STORED AS TULIP")
            .run(
                "INSERT INTO %s VALUES (1, 1)",
                "ANALYZE TABLE %s COMPUTE STATISTICS",
                "ANALYZE TABLE %s PARTITION (p = 1) COMPUTE STATISTICS",
                "CACHE TABLE %s",
                "INSERT INTO %s VALUES (2, 1)");
    assertThat(TestSpark.rows(COLUMNAR.sql("TABLE %s", table))).containsExactly("1|1", "2|1");
    for (String part : List.of("", "PARTITION (p = 1)")) {
      assertThat(TestSpark.rows(COLUMNAR.sql("DESCRIBE EXTENDED %s %s", table, part)))
          .noneMatch(row -> row.contains("1 rows"));
    }
    table.run("UNCACHE TABLE %s");
  }

  @Test
  void filesAreCutAtTheSessionsLimit() throws IOException {
    Table table = Table.made("(id bigint) STORED AS TULIP");
    COLUMNAR.with(
        "spark.sql.files.maxRecordsPerFile = 4",
        () -> table.run("INSERT INTO %s SELECT id FROM range(0, 10, 1, 1)"));
    assertThat(Table.files(table.location())).hasSize(3);
    table.shows("SELECT sum(id) FROM %s", "45");
  }

  @Test
  void whatOnlyTheSerDesCommandKnowsStillWorks() {
    Table.made("(n int) PARTITIONED BY (p int) STORED AS TULIP")
        .run(
            "INSERT OVERWRITE %s PARTITION (p = 1) IF NOT EXISTS VALUES (1)",
            "INSERT OVERWRITE %s PARTITION (p = 1) IF NOT EXISTS VALUES (2)")
        .shows("TABLE %s", "1|1");
    Table clustered =
        Table.made("(n int) CLUSTERED BY (n) INTO 2 BUCKETS STORED AS TULIP")
            .run("INSERT INTO %s VALUES (1), (2)");
    clustered.run("ALTER TABLE %s ADD COLUMN m int").shows("TABLE %s", "1|null", "2|null");
    clustered.refuses("ALTER TABLE %s RENAME COLUMN n TO k", "clustered or sorted by n");
    Table.made("CLUSTERED BY (n) INTO 2 BUCKETS STORED AS TULIP AS SELECT 1 AS n")
        .shows("TABLE %s", "1");
  }

  @Test
  void changesOfRowsAreRefusedWithTheWayToMakeThem() {
    Table table = Table.made("(n int) STORED AS TULIP");
    for (String statement :
        List.of(
            "UPDATE %s SET n = 1",
            "DELETE FROM %s WHERE n = 1",
            "MERGE INTO %s a USING (SELECT 1 AS n) b ON a.n = b.n WHEN MATCHED THEN DELETE")) {
      table.refuses(statement, "again with INSERT OVERWRITE");
    }
  }

  private static DataFrameWriter<Row> appending(String query) {
    return COLUMNAR.sql(query).write().format("tulip").mode("append");
  }

  @Test
  void aPartitionThatTheMetastoreWouldRefuseHoldsUpNoLaterWrite() {
    Table table =
        Table.made(
            "(n int) PARTITIONED BY (a string, b string, c string, d string) STORED AS TULIP");
    table.refuses(
        "INSERT INTO %s SELECT 1, v, v, v, v FROM (SELECT repeat('x', 200) AS v)",
        "more than 767 characters");
    table.run("INSERT INTO %s VALUES (2, 'a', 'b', 'c', 'd')").shows("SELECT n FROM %s", "2");
  }

  @Test
  void aStaticOverwriteFindsPartitionsHoweverTheyAreSpelled() {
    Path directory = TestSpark.newDirectory();
    Table.write(directory.resolve("month=01"), "t v1 { 1: n int }", "SELECT 1 AS n");
    Table.made("USING tulip LOCATION '" + directory + "'")
        .run("MSCK REPAIR TABLE %s", "INSERT OVERWRITE %s VALUES (2, 2)")
        .shows("TABLE %s", "2|2");

    Table padded =
        Table.made("(n int, c char(3), q int) USING tulip PARTITIONED BY (c, q)")
            .run(
                "INSERT INTO %s VALUES (1, 'a', 1), (2, 'b', 1)",
                "INSERT OVERWRITE %s PARTITION (c = 'a', q) VALUES (3, 2)");
    assertThat(COLUMNAR.rows("SELECT n FROM %s", padded)).containsExactly("2", "3");
  }

  @Test
  void aStaticOverwriteEmptiesAPartitionThatTheMetastoreHadRefused() throws IOException {
    Path directory = TestSpark.newDirectory();
    Table table =
        Table.made("(n int, p int) USING tulip PARTITIONED BY (p) LOCATION '" + directory + "'")
            .run("INSERT INTO %s VALUES (1, 1)", "ALTER TABLE %s DROP PARTITION (p = 1)");
    // As a refusal leaves it.
    Path notes = Files.createDirectories(directory.resolve("_tulip/ingest/unlisted"));
    Files.writeString(notes.resolve(Ledger.hash(List.of("1"))), "add  1\nend\n");

    table.run("INSERT OVERWRITE %s VALUES (2, 2)").shows("TABLE %s", "2|2");
  }

  @Test
  void anOverwriteWhoseDriverDiedIsCompletedAndSparesLaterRows() throws IOException {
    Table table = Table.withHistory("t v1 { 1: n int }").run("INSERT INTO %s VALUES (1)");
    Path old = Table.files(table.location()).get(0);
    byte[] oldRows = Files.readAllBytes(old);
    table.run("INSERT OVERWRITE %s VALUES (2)");
    // Back to the moment after its commit, an hour ago.
    Path own = Table.files(table.location()).get(0);
    Files.move(own, own.resolveSibling("." + own.getFileName() + ".waiting"));
    Path commit = table.location().resolve("_tulip/ingest/commits/0/2");
    Files.delete(commit.resolveSibling("2.done"));
    FileTime then = FileTime.from(Instant.now().minusSeconds(3_600));
    Files.setLastModifiedTime(Files.write(old, oldRows), then);
    Files.setLastModifiedTime(commit, then);

    table.insert("VALUES (3)").run("INSERT INTO %s VALUES (4)").shows("TABLE %s", "2", "3", "4");
  }

  @Test
  void tulipsDirectoriesAreAsOpenAsTheTables() throws IOException {
    Table table = Table.withHistory("t v1 { 1: n int }");
    var shared = PosixFilePermissions.fromString("rwxrwxr-x");
    Files.setPosixFilePermissions(table.location(), shared);
    table.run("INSERT INTO %s VALUES (1)");
    try (Stream<Path> all = Files.walk(table.location().resolve("_tulip"))) {
      assertThat(all.filter(Files::isDirectory))
          .hasSizeGreaterThan(4)
          .allSatisfy(
              directory -> assertThat(Files.getPosixFilePermissions(directory)).isEqualTo(shared));
    }
  }
}
