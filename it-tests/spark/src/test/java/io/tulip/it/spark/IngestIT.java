package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code format("tulip-ingest")}. The example kafka-to-spark tests it on a cluster. */
class IngestIT {
  private static final List<List<String>> DAYS =
      List.of(
          json(
              "{'ts':'2027-01-04T09:00:00Z','User Name':'ann','status':200,'tags':[],'geo':{'lat':1}}",
              "{'ts':'2027-01-05T09:00:00+01:00','status':404,'none':null,'actor':'bot'}",
              "{'ts':'2027-01-05T10:00:00Z','seen':'13/01/2027','geo':{'city':'Oslo'}}"),
          json(
              "{'ts':'2027-01-05T11:00:00Z','status':'timeout','tags':[1,2],'geo':{'lat':1.5}}",
              "{'ts':'2027-01-06T09:00:00Z','actor':{'login':'bo'},'none':true,'seen':'01/02/2027'}",
              "{'ts':'2027-01-06T10:00:00Z','seen':'02/14/2027','big':12345678901234567890}"));

  @Test
  void itMakesTheTableThatTheCommandMakes() throws Exception {
    Table table = Table.unmade();
    Path warehouse = TestSpark.newDirectory();
    for (List<String> day : DAYS) {
      ingesting(table, day).option("partitionFrom", "ds=day(ts), hr=hour(ts)").save();
      Path file = Files.write(TestSpark.newDirectory().resolve("day.jsonl"), day);
      Command.run(
          "ingest",
          file,
          "--table",
          table,
          "--partition-from",
          "ds=day(ts)",
          "--partition-from",
          "hr=hour(ts)",
          "--warehouse",
          warehouse);
    }

    Path commands = Table.files(warehouse).get(0).getParent().getParent().getParent();
    assertThat(noteIn(table.location()))
        .isEqualTo(noteIn(commands))
        .contains("status__text", "actor__struct");
    assertThat(TestSpark.rows(byPath(table.location())))
        .hasSize(6)
        .isEqualTo(TestSpark.rows(byPath(commands)));
    table.shows(
        "SELECT ds, hr, unix_seconds(ts), geo.lat FROM %s WHERE status = 200",
        "2027-01-04|09|1799053200|1.0");
  }

  @ParameterizedTest
  @EnumSource
  void aBadRecordFailsTheJobOrIsKept(Route route) throws IOException {
    Table table = Table.unmade();
    Dataset<Row> messages =
        route
            .spark()
            .createDataset(
                json(
                    "{'n':1,'p':'a'}",
                    "{'n':",
                    "{'n':2,'p':'a'} {\n'n':3,'p':'b'}",
                    "}",
                    "",
                    "{'n':4}"),
                Encoders.STRING())
            .selectExpr("binary(value) AS value")
            .union(route.sql("SELECT binary(NULL)"))
            .coalesce(1);
    DataFrameWriter<Row> writer =
        messages
            .write()
            .format("tulip-ingest")
            .option("table", table.name())
            .option("partitionFrom", "key=p");
    assertThatThrownBy(writer::save).hasMessageContainingAll("partition 0:2", "malformed JSON");
    assertThat(route.spark().catalog().tableExists(table.name())).isFalse();

    Path rejects = TestSpark.newDirectory();
    writer.option("rejects", rejects.toString()).save();

    table.shows("SELECT n, key FROM %s", "1|a", "2|a", "3|b");
    assertThat(
            TestSpark.rows(route.spark().read().json(rejects.toString()).select("line", "record")))
        .containsExactly("2|{\"n\":", "4|}", "6|{\"n\":4}");
  }

  @Test
  void aStreamFollowsDriftAndAltersAndLandsEachBatchOnce() throws Exception {
    Table table = Table.unmade();
    TextStream stream = new TextStream();
    Path rejects = TestSpark.newDirectory();
    DataStreamWriter<Row> writer =
        stream
            .lines()
            .writeStream()
            .format("tulip-ingest")
            .option("table", table.name())
            .option("rejects", rejects.toString());
    StreamingQuery query = stream.start(writer);
    stream.feed(query, "no record yet");
    stream.feed(query, "{\"n\":1,\"secret\":\"x\"}");
    table.run("ALTER TABLE %s RENAME COLUMN n TO number", "ALTER TABLE %s DROP COLUMN secret");
    stream.feed(query, "{\"n\":2,\"secret\":\"y\"}");
    assertThat(query.lastProgress().numInputRows())
        .as("read once, without drift")
        .isLessThanOrEqualTo(1);
    stream.feed(query, "{\"n\":2.5,\"more\":true}", "bad");
    query.stop();

    stream.forgetCommitOf(3);
    query = stream.start(writer);
    query.processAllAvailable();
    stream.feed(query, "{\"n\":4}");
    query.stop();

    table.shows("TABLE %s", "1.0|null", "2.0|null", "2.5|true", "4.0|null");
    assertThat(TestSpark.rows(COLUMNAR.spark().read().json(rejects.toString()).select("record")))
        .containsExactly("bad", "no record yet");
  }

  @Test
  void jobsThatDriftApartAtTheSameTimeAllLand() {
    Table table = Table.unmade();
    assertThat(
            Races.run(
                3,
                (spark, job) ->
                    spark
                        .sql(
                            "SELECT to_json(named_struct('job', %d, 'own%1$d', id)) AS value FROM range(20)"
                                .formatted(job))
                        .write()
                        .format("tulip-ingest")
                        .option("table", table.name())
                        .save()))
        .isEmpty();
    table.shows(
        "SELECT job, count(*), count(own0), count(own2) FROM %s GROUP BY 1",
        "0|20|20|0", "1|20|0|0", "2|20|0|20");
  }

  @Test
  void bareRowsKeepTheFieldsThatTheTableLacks() {
    Table table = Table.unmade();
    // Field 1 is 3, and field 2 is 5; then a row that is cut.
    DataFrameWriter<Row> writer =
        COLUMNAR
            .sql("SELECT explode(array(X'1506150A00', X'15')) AS value")
            .write()
            .format("tulip-ingest")
            .option("table", table.name())
            .option("from", "rows")
            .option("partitionFrom", "p=a");
    assertThatThrownBy(writer::save)
        .hasMessageContaining("bare rows need a table with their history");
    writer.option("tulip.schema", "t v1 { 1: a int }");
    assertThatThrownBy(writer::save).hasMessageContaining("partition 0:2");

    writer.option("rejects", TestSpark.newDirectory().toString()).save();

    table.evolve("t v2 { 1: a int, 2: b int since 2 }").shows("TABLE %s", "3|5|3");
  }

  @Test
  void anOverwriteReplacesThePartitionsThatGetRows() {
    Table table = Table.unmade();
    ingesting(table, json("{'n':1,'k':'a'}", "{'n':2,'k':'b'}"))
        .option("partitionFrom", "p=k")
        .save();
    ingesting(table, json("{'n':3,'k':'b'}"))
        .option("partitionFrom", "p=k")
        .mode("overwrite")
        .save();
    table.shows("SELECT n FROM %s", "1", "3");
  }

  @Test
  void partitionsOfNumbersAreSpelledAsSuch() {
    Table table =
        Table.made("(ts timestamp, k string) PARTITIONED BY (hr int, p int) STORED AS TULIP");
    Path rejects = TestSpark.newDirectory();
    ingesting(
            table,
            json(
                "{'ts':'2027-01-04T08:00:00Z','k':'7'}", "{'ts':'2027-01-04T08:00:00Z','k':'abc'}"))
        .option("partitionFrom", "hr=hour(ts),p=k")
        .option("rejects", rejects.toString())
        .save();
    assertThat(TestSpark.rows(COLUMNAR.sql("SHOW PARTITIONS %s", table)))
        .containsExactly("hr=8/p=7");
    assertThat(TestSpark.rows(COLUMNAR.spark().read().json(rejects.toString()).select("reason")))
        .containsExactly("the partition column p cannot hold abc");
  }

  @Test
  void aWrongCallSaysWhatToDo() {
    Table table = Table.made("(n int) PARTITIONED BY (p int) STORED AS TULIP");
    List<String> records = json("{'n':1,'m':2}");
    Map.of(
            ingesting(table, records).option("partitonFrom", "p=n"),
            "has no option partiton",
            ingesting(table, records).partitionBy("value"),
            "Set the option partitionFrom",
            ingesting(table, records),
            "it is partitioned by p",
            ingesting(table, records).option("partition", "p=07").option("keepSchema", "maybe"),
            "set it to one of false, true",
            ingesting(table, records).option("partition", "p=7").option("keepSchema", true),
            "field m",
            ingesting(table, json("{'n':1}")).option("partition", "p=x"),
            "the partition column p cannot hold x",
            ingesting(Table.made("(n int) USING parquet"), records),
            "not a Hive table that is STORED AS TULIP",
            COLUMNAR.sql("SELECT 1 AS value").write().format("tulip-ingest").option("table", "any"),
            "a string or binary column named value")
        .forEach(
            (writer, message) -> assertThatThrownBy(writer::save).hasMessageContaining(message));
    table.shows("TABLE %s");
  }

  private static DataFrameWriter<Row> ingesting(Table table, List<String> records) {
    return COLUMNAR
        .spark()
        .createDataset(records, Encoders.STRING())
        .toDF()
        .write()
        .format("tulip-ingest")
        .option("table", table.name());
  }

  private static List<String> json(String... records) {
    return Stream.of(records).map(record -> record.replace('\'', '"')).toList();
  }

  private static Dataset<Row> byPath(Path directory) {
    return COLUMNAR.spark().read().format("tulip").load(directory.toString());
  }

  /** The history without its first line, which has its random lineage. */
  private static String noteIn(Path directory) throws IOException {
    try (Stream<Path> notes = Files.list(directory.resolve("_tulip"))) {
      String text =
          Files.readString(
              notes.filter(note -> note.toString().endsWith(".table")).findAny().orElseThrow());
      return text.substring(text.indexOf('\n'));
    }
  }
}
