package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;

/** {@code writeStream.toTable}. */
class TableStreamsIT {
  private final TextStream stream = new TextStream();

  @Test
  void aStreamMakesItsTableAndLandsEachBatchOnce() throws Exception {
    Table table = Table.unmade();
    StreamingQuery query = start(table, false, "int(value) % 2 AS p", "int(value) AS n");
    stream.feed(query, "1", "2");
    table.run("ALTER TABLE %s ALTER COLUMN n TYPE bigint", "ALTER TABLE %s ADD COLUMN note string");
    stream.feed(query, "3");
    query.stop();

    stream.forgetCommitOf(1);
    query = start(table, true, "int(value) % 2 AS p", "int(value) AS n", "'x' AS extra");
    query.processAllAvailable();
    stream.feed(query, "4");
    query.stop();

    table.shows("SELECT n, p, extra FROM %s", "1|1|null", "2|0|null", "3|1|null", "4|0|x");
  }

  @Test
  void aColumnThatTheTableLacksStopsTheStream() throws Exception {
    Table table = Table.withHistory("(n int) PARTITIONED BY (p int)", "t v1 { 1: n int }");
    StreamingQuery query = start(table, false, "1 AS p", "value AS other");
    assertThatThrownBy(() -> stream.feed(query, "1"))
        .hasStackTraceContaining("it has no column other");
    table.shows("TABLE %s");
  }

  @Test
  void aTableIsReadAsAStream() throws Exception {
    Table source =
        Table.made("(a int, p int) USING tulip PARTITIONED BY (p)")
            .run("INSERT INTO %s VALUES (1, 7)", "ALTER TABLE %s RENAME COLUMN a TO b");
    Table copy = Table.unmade();
    StreamingQuery query =
        COLUMNAR
            .spark()
            .readStream()
            .table(source.name())
            .writeStream()
            .format("tulip")
            .option("checkpointLocation", stream.checkpoint().toString())
            .toTable(copy.name());
    query.processAllAvailable();
    source.run("INSERT INTO %s VALUES (2, 8)");
    query.processAllAvailable();
    query.stop();

    copy.shows("SELECT b, p FROM %s", "1|7", "2|8");
  }

  private StreamingQuery start(Table table, boolean merges, String... columns) throws Exception {
    return stream
        .lines()
        .selectExpr(columns)
        .writeStream()
        .format("tulip")
        .partitionBy("p")
        .option("mergeSchema", merges)
        .option("checkpointLocation", stream.checkpoint().toString())
        .toTable(table.name());
  }
}
