package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Files and statements that pass between Spark and the {@code tulip} command's Hive 4. */
class HiveIT {
  private static final String COLUMNS =
      "(id int, day date, ts timestamp, d decimal(30,3), c char(3), s struct<day:date, a:array<timestamp>>)";

  @Test
  void eachEngineReadsWhatTheOtherWrote() throws Exception {
    Table fromSpark = Table.withColumns(COLUMNS);
    String row =
        "SELECT %d AS id, date'1500-01-01' AS day, timestamp'2021-03-14 02:30:00.123456Z' AS ts,"
            + " 1.5 AS d, 'ab' AS c, named_struct('day', date'0001-01-01', 'a', array(timestamp'1500-01-01 00:00:00Z')) AS s";
    fromSpark.insert(row.formatted(1));
    Route.SERDE
        .sql(row, 2)
        .write()
        .format("tulip")
        .mode("append")
        .save(fromSpark.location().toString());
    Table fromHive = Table.withColumns(COLUMNS);

    String script =
        """
        CREATE EXTERNAL TABLE from_spark %1$s STORED AS TULIP LOCATION '%2$s';
        CREATE EXTERNAL TABLE from_hive %1$s STORED AS TULIP LOCATION '%3$s';
        INSERT INTO from_hive SELECT 3, date'1500-01-01', timestamp'2021-03-14 02:30:00.123456789', 1.5, 'ab',
          named_struct('day', date'0001-01-01', 'a', array(timestamp'1500-01-01 00:00:00'));
        SELECT id, cast(day AS string), cast(ts AS string), d, c, s FROM from_spark;
        """
            .formatted(COLUMNS, fromSpark.location(), fromHive.location());
    String inHive =
        "\t1500-01-01\t2021-03-14 02:30:00.123456\t1.500\tab \t{\"day\":\"0001-01-01\",\"a\":[\"1500-01-01 00:00:00\"]}";
    assertThat(
            Command.run(
                    "sql", "--warehouse", TestSpark.newDirectory(), "--format", "tsv", "-e", script)
                .lines())
        .containsExactlyInAnyOrder(1 + inHive, 2 + inHive);
    fromHive.shows(
        "SELECT day, convert_timezone('UTC', ts), d, c, s.day, s.a[0] = timestamp'1500-01-01 00:00:00Z' FROM %s"
            + " WHERE ts = timestamp'2021-03-14 02:30:00.123456Z'",
        "1500-01-01|2021-03-14 02:30:00.123456|1.500|ab |0001-01-01|true");
  }

  @Test
  void theStatementThatTheCommandPrintsForSparkRuns() throws Exception {
    Path directory = TestSpark.newDirectory();
    Path schema = directory.resolve("visits.schema");
    Files.writeString(
        schema,
        "visits { userId bigint comment 'it\\'s \"so\"; ${x}\\n日本語', ts timestamp(3), geo struct<cityName varchar(9)> }");
    Path repository = directory.resolve("repository");
    Command.run("schema", "apply", schema, "--repo", repository);
    String ddl =
        Command.run(
            "table",
            "ddl",
            "visits",
            "--repo",
            repository,
            "--engine",
            "spark",
            "--partitioned-by",
            "ds");

    Route.SERDE.sql(ddl);
    Table table =
        new Table("visits", directory)
            .insert("SELECT 1, timestamp_millis(5), struct('Oslo'), 'mon'");
    table.shows("SELECT userId, unix_millis(ts), geo.cityName, ds FROM %s", "1|5|Oslo|mon");
    assertThat(TestSpark.rows(Route.SERDE.sql("DESCRIBE visits")))
        .contains("userid|bigint|it's \"so\"; ${x}\n日本語");
  }
}
