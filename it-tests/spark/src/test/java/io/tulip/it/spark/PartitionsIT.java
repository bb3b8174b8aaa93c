package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Partitions of many versions and formats, and the files below them. */
class PartitionsIT {
  private static final String V1 = "t v1 { 1: n int }";
  private static final String V2 = "t v2 { 1: n int until 2, 2: m bigint since 2 from 1 }";

  @Test
  void fourThreadsReadFiftyPartitionsOfMixedVersions() {
    Table table = Table.withHistory("(m bigint) PARTITIONED BY (p int)", V2);
    writePartitioned(table, V1, "SELECT int(id) AS n, id % 50 AS p FROM range(0, 5000, 2, 1)");
    writePartitioned(table, V2, "SELECT id AS m, id % 50 AS p FROM range(1, 5000, 2, 1)");
    table.shows("SELECT count(*), sum(m), count_if(m %% 50 = p) FROM %s", "5000|12497500|5000");
  }

  @Test
  void onlyAScanThatReachesAPartitionInAnotherFormatStaysOnTheSerDe() {
    Table table =
        Table.turnedFrom(
                "TEXTFILE", "(n int, s string) PARTITIONED BY (p int)", "VALUES (1, 'text', 1)")
            .insert("VALUES (2, 'tulip', 2)");
    for (Route route : Route.values()) {
      assertThat(TestSpark.rows(route.sql("TABLE " + table)))
          .containsExactly("1|text|1", "2|tulip|2");
    }
    assertThat(TestSpark.plan(Route.COLUMNAR.sql("TABLE " + table))).contains("Scan hive");
    assertThat(Route.COLUMNAR.rows("SELECT s FROM %s WHERE P = 2", table)).containsExactly("tulip");
  }

  @Test
  void filesInSubdirectoriesAreRead() {
    Table flat = Table.withHistory(V1).insert("VALUES (1)");
    Table.write(flat.location().resolve("HIVE_UNION_SUBDIR_1/deeper"), V1, "SELECT 2 AS n");
    Table.write(flat.location().resolve("_temporary"), V1, "SELECT 3 AS n");
    flat.shows("TABLE %s", "1", "2");

    Table partitioned =
        Table.withHistory("(n int) PARTITIONED BY (p string)", V1).insert("VALUES (1, 'a b:c')");
    Table.write(
        partitioned.location().resolve("p=a b%3Ac/HIVE_UNION_SUBDIR_1"), V1, "SELECT 2 AS n");
    partitioned.shows("TABLE %s", "1|a b:c", "2|a b:c");
  }

  @Test
  void prunedPartitionsAreNeverOpened() throws IOException {
    Table table =
        Table.withHistory("(n int) PARTITIONED BY (day date)", V1)
            .insert("VALUES (1, date'2024-01-01'), (2, date'2024-01-02'), (3, NULL)");
    Files.writeString(table.location().resolve("day=2024-01-02/junk"), "not a Tulip file");
    Route.SERDE.sql(
        "CREATE TABLE holidays USING parquet AS VALUES (date'2024-01-01', 'off'), (date'2024-01-02', 'work') t(day, kind)");

    assertThat(
            Route.COLUMNAR.rows("SELECT * FROM %s WHERE day < '2024-01-02' OR day IS NULL", table))
        .containsExactly("1|2024-01-01", "3|null");
    assertThat(
            Route.COLUMNAR.rows(
                "SELECT /*+ BROADCAST(h) */ n FROM %s JOIN holidays h USING (day) WHERE kind = 'off'",
                table))
        .containsExactly("1");
    assertThatThrownBy(() -> Route.COLUMNAR.rows("TABLE " + table))
        .hasStackTraceContaining("not a Tulip file");
  }

  private static void writePartitioned(Table table, String history, String query) {
    Route.SERDE
        .sql(query)
        .write()
        .format("tulip")
        .option("tulip.schema", history)
        .partitionBy("p")
        .mode("append")
        .save(table.location().toString());
    Route.SERDE.sql("MSCK REPAIR TABLE " + table);
  }
}
