package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static io.tulip.it.spark.Route.SERDE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Local times keep their digits in every zone, and instants stay instants. */
class TimestampsIT {
  private static final List<String> ZONES = List.of("America/Los_Angeles", "UTC", "Asia/Kolkata");
  private static final String LOCAL = "t v1 { 1: ts timestamp attributes(zone = %27local%27) }";

  @Test
  void whatHiveDeclaresShowsHivesDigits() throws Exception {
    Path copied = TestSpark.newDirectory().resolve("copied");
    Path declared = TestSpark.newDirectory();
    String script =
        """
        CREATE EXTERNAL TABLE source STORED AS ORC AS
          SELECT timestamp'2027-01-04 01:02:03' AS ts, named_struct('times', array(timestamp'1999-12-31 23:59:59.5')) AS s;
        CREATE EXTERNAL TABLE copied STORED AS TULIP LOCATION '%s' AS SELECT * FROM source;
        CREATE EXTERNAL TABLE declared (ts timestamp) STORED AS TULIP LOCATION '%s';
        ALTER TABLE declared ADD COLUMNS (s struct<times: array<timestamp>>);
        INSERT INTO declared SELECT * FROM source;
        """
            .formatted(copied, declared);
    Command.run("sql", "--warehouse", TestSpark.newDirectory(), "-e", script);

    for (Path directory : List.of(copied, declared)) {
      Table table =
          Table.made(
              "(ts timestamp, s struct<times: array<timestamp>>) STORED AS TULIP LOCATION '"
                  + directory
                  + "'");
      inEachZone(
          () ->
              table.shows(
                  "SELECT * FROM %s WHERE ts = '2027-01-04 01:02:03'",
                  "2027-01-04 01:02:03|{[1999-12-31 23:59:59.5]}"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void digitsThatAreWrittenInOneZoneAreReadInAnother(Route route) {
    Table table = Table.withHistory(LOCAL);
    inEachZone(() -> route.sql("INSERT INTO %s VALUES (timestamp'2027-07-01 12:00:00')", table));
    inEachZone(
        () -> table.shows("SELECT ts, count(*) FROM %s GROUP BY 1", "2027-07-01 12:00:00|3"));
  }

  @Test
  void aTimeThatTheClocksSkippedNeedsTheExtension() {
    Table table =
        Table.withHistory(LOCAL).run("INSERT INTO %s VALUES (timestamp_ntz'2021-03-14 02:30:00')");
    withZone(
        COLUMNAR,
        "America/Los_Angeles",
        () -> assertThat(COLUMNAR.rows("TABLE %s", table)).containsExactly("2021-03-14 02:30:00"));
    withZone(
        SERDE,
        "America/Los_Angeles",
        () ->
            assertThatThrownBy(() -> SERDE.rows("TABLE %s", table))
                .hasStackTraceContaining("skipped 2021-03-14T02:30"));
  }

  @Test
  void aScanThatStaysOnTheSerDeHasTheSameTypeAndDigits() {
    Table table =
        Table.withHistory("(ts timestamp) PARTITIONED BY (p int)", LOCAL)
            .run(
                "INSERT INTO %s VALUES (timestamp_ntz'2027-01-04 01:02:03', 1)",
                "CREATE VIEW of_%s AS TABLE %s");
    COLUMNAR.with(
        "spark.sql.optimizer.excludedRules = io.tulip.spark.ColumnarScans",
        () ->
            inEachZone(
                () -> {
                  Dataset<Row> query =
                      COLUMNAR.sql(
                          "SELECT ts, typeof(ts) FROM of_%s WHERE p = 1 AND hour(ts) = 1", table);
                  assertThat(TestSpark.plan(query)).contains("Scan hive");
                  assertThat(TestSpark.rows(query))
                      .containsExactly("2027-01-04 01:02:03|timestamp_ntz");
                }));
  }

  @Test
  void sparksInstantsStayInstantsUntilTheyAreMarked() {
    Table table =
        Table.made("STORED AS TULIP AS SELECT timestamp_seconds(3600) AS ts")
            .run("ALTER TABLE %s ADD COLUMN later timestamp");
    table.run("INSERT INTO %s SELECT ts, ts FROM %s");
    inEachZone(
        () ->
            table.shows(
                "SELECT unix_seconds(ts), unix_seconds(later) FROM %s", "3600|null", "3600|3600"));

    table.run("ALTER TABLE %s ALTER COLUMN ts TYPE timestamp_ntz");
    inEachZone(() -> table.shows("SELECT DISTINCT ts FROM %s", "1970-01-01 01:00:00"));
    table.run("ALTER TABLE %s ALTER COLUMN ts TYPE timestamp");
    inEachZone(() -> table.shows("SELECT DISTINCT unix_seconds(ts) FROM %s", "3600"));
  }

  @Test
  void aTableOverFilesKeepsTheKindThatTheyWereWrittenAs() {
    Path directory = TestSpark.newDirectory().resolve("files");
    SERDE
        .sql("SELECT timestamp_seconds(0) AS instant, timestamp_ntz'2027-01-04 01:02:03' AS digits")
        .write()
        .format("tulip")
        .save(directory.toString());
    Table table =
        Table.made(
            "(instant timestamp, digits timestamp) STORED AS TULIP LOCATION '" + directory + "'");
    inEachZone(
        () -> table.shows("SELECT unix_seconds(instant), digits FROM %s", "0|2027-01-04 01:02:03"));
  }

  @Test
  void aLocalColumnStaysOneThroughACommentAndTakesIngestedInstants() {
    Table table =
        Table.withHistory(LOCAL).run("ALTER TABLE %s CHANGE COLUMN ts ts timestamp COMMENT 'when'");
    COLUMNAR
        .sql("SELECT '{\"ts\":\"2027-01-04T02:02:03+01:00\"}' AS value")
        .write()
        .format("tulip-ingest")
        .option("table", table.name())
        .save();
    inEachZone(() -> table.shows("TABLE %s", "2027-01-04 01:02:03"));
  }

  private static void inEachZone(Runnable check) {
    ZONES.forEach(zone -> withZone(SERDE, zone, () -> withZone(COLUMNAR, zone, check)));
  }

  private static void withZone(Route route, String zone, Runnable check) {
    String key = "spark.sql.session.timeZone";
    String before = route.spark().conf().get(key);
    route.spark().conf().set(key, zone);
    try {
      check.run();
    } finally {
      route.spark().conf().set(key, before);
    }
  }
}
