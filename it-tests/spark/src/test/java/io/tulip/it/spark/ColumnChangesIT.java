package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static io.tulip.it.spark.Route.SERDE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ALTER TABLE with the extension, on Spark's own metastore. */
class ColumnChangesIT {
  @Test
  void oldPartitionsFollowEveryChange() {
    Table table =
        Table.made(
                "(a int, secret string, b array<int>, c float) PARTITIONED BY (p int) STORED AS TULIP")
            .run(
                "INSERT INTO %s VALUES (1, 'x', array(2), 1.5, 1)",
                "ALTER TABLE %s DROP COLUMN secret");
    table.shows("TABLE %s", "1|[2]|1.5|1");

    table.run(
        "ALTER TABLE %s ADD COLUMNS (secret string FIRST, d date COMMENT 'day' AFTER a)",
        "ALTER TABLE %s RENAME COLUMN a TO id",
        "ALTER TABLE %s ALTER COLUMN id TYPE bigint",
        "ALTER TABLE %s ALTER COLUMN b.element TYPE bigint",
        "ALTER TABLE %s CHANGE COLUMN c c double COMMENT 'wider' AFTER id",
        "ALTER TABLE %s ADD COLUMN a string",
        "ALTER TABLE %s DROP COLUMN IF EXISTS absent",
        "INSERT INTO %s VALUES ('y', 5000000000, 2.5, date'2027-01-04', array(6000000000), 'new', 1)");

    table.shows(
        "TABLE %s", "null|1|1.5|null|[2]|null|1", "y|5000000000|2.5|2027-01-04|[6000000000]|new|1");
    assertThat(TestSpark.rows(SERDE.sql("DESCRIBE %s", table)))
        .contains("c|double|wider", "d|date|day");
    assertThat(
            table.stored().getSd().getCols().stream()
                .map(column -> column.getName() + " " + column.getType()))
        .containsExactly(
            "secret string", "id bigint", "c double", "d date", "b array<bigint>", "a string");
  }

  @Test
  void fieldsChangeAtAnyDepth() {
    Table table =
        Table.made(
                "(s struct<a:int, b:string, deep:array<struct<x:int, y:int>>>, m map<int, struct<k:int, gone:int>>) USING tulip")
            .run(
                "INSERT INTO %s SELECT struct(1, 'b', array(struct(2, 3))), map(4, struct(5, 6))",
                "ALTER TABLE %s RENAME COLUMN s.deep.element.x TO z",
                "ALTER TABLE %s RENAME COLUMN s TO outer",
                "ALTER TABLE %s DROP COLUMNS outer.b, m.value.gone",
                "ALTER TABLE %s ADD COLUMNS (outer.b string FIRST, m.value.gone int, outer.deep.element.x int AFTER z)",
                "ALTER TABLE %s ALTER COLUMN outer.deep.element.y FIRST",
                "ALTER TABLE %s ALTER COLUMN outer.deep.element.z TYPE double",
                "ALTER TABLE %s ALTER COLUMN m.key TYPE bigint",
                "ALTER TABLE %s ALTER COLUMN m.value.k COMMENT 'inner'");

    table.shows("TABLE %s", "{null, 1, [{3, 2.0, null}]}|{4 -> {5, null}}");
    assertThat(table.history()).contains("k int comment %27inner%27");
  }

  @Test
  void whatWouldLoseAValueIsRefusedAndChangesNothing() {
    Table table =
        Table.made("(n bigint, d date, s struct<only:int>) PARTITIONED BY (p int) STORED AS TULIP");
    String history = table.history();

    table.refuses(
        "ALTER TABLE %s ALTER COLUMN n TYPE double", "not every bigint has an exact double");
    table.refuses("ALTER TABLE %s ALTER COLUMN d TYPE timestamp", "Retype it to TIMESTAMP_NTZ");
    table.refuses("ALTER TABLE %s DROP COLUMN s.only", "is the last field");
    table.refuses("ALTER TABLE %s DROP COLUMN p", "p is a partition column");
    table.refuses("ALTER TABLE %s ADD COLUMN x int NOT NULL", "neither NOT NULL nor");
    table.refuses("ALTER TABLE %s ADD COLUMN x interval day", "which is not supported");
    table.refuses("ALTER TABLE %s RENAME COLUMN n TO D", "already");
    table
        .set("tulip.repository", "/schemas")
        .refuses("ALTER TABLE %s DROP COLUMN n", "lives in the repository /schemas");
    assertThat(table.history()).isEqualTo(history);
  }

  @Test
  void aPinnedTableAndOneWithPartitionsInAnotherFormatAreGuarded() {
    Table.withHistory("t v2 { 1: a int, 2: b int since 2 }")
        .set("tulip.schema.version", "1")
        .refuses(
            "ALTER TABLE %s ADD COLUMN c int", "cannot change while tulip.schema.version is 1");

    Table mixed =
        Table.turnedFrom("TEXTFILE", "(a int, b int) PARTITIONED BY (p int)", "VALUES (1, 2, 3)");
    mixed.refuses("ALTER TABLE %s DROP COLUMN a", "partition p=3 is in another format");
    mixed.run("ALTER TABLE %s ADD COLUMN c int");
    assertThat(TestSpark.rows(COLUMNAR.sql("TABLE %s", mixed))).containsExactly("1|2|null|3");
  }

  @Test
  void aTableWithoutAHistoryGetsOne() {
    Table.withColumns("(a int, secret string)")
        .insert("VALUES (1, 'x')")
        .run(
            "ALTER TABLE %s DROP COLUMN secret",
            "ALTER TABLE %s ADD COLUMN secret string", "ALTER TABLE %s RENAME COLUMN a TO b")
        .shows("SELECT b, secret FROM %s", "1|null");
  }

  @Test
  void cachedRowsAndStatisticsFollow() {
    Table table =
        Table.made("STORED AS TULIP AS SELECT 'text' AS a, 1 AS keep")
            .run(
                "ANALYZE TABLE %s COMPUTE STATISTICS FOR ALL COLUMNS",
                "CACHE TABLE %s",
                "ALTER TABLE %s DROP COLUMN a",
                "ALTER TABLE %s ADD COLUMN a int FIRST");
    assertThat(TestSpark.rows(COLUMNAR.sql("TABLE %s", table))).containsExactly("null|1");
    assertThat(table.stored().getParameters().keySet())
        .noneMatch(key -> key.contains("colStats.a."))
        .anyMatch(key -> key.contains("colStats.keep."));
    table.run("UNCACHE TABLE %s");
  }

  @Test
  void statementsAtTheSameTimeLoseNothing() {
    Table table = Table.made("(n int) STORED AS TULIP");
    assertThat(
            Races.run(
                4,
                (spark, job) ->
                    spark.sql("ALTER TABLE %s ADD COLUMN c%d int".formatted(table, job))))
        .isEmpty();
    assertThat(SERDE.sql("TABLE %s", table).columns())
        .containsExactlyInAnyOrder("n", "c0", "c1", "c2", "c3");
  }

  /** A killed statement leaves its claim, and so does one that an old metastore has overwritten. */
  @ParameterizedTest
  @ValueSource(strings = {"first", "second"})
  void aVersionThatWasClaimedButNotCommittedIsCompleted(String added) throws IOException {
    Table table = Table.withHistory("t v1 { 1: n int }");
    Files.writeString(
        table.location().resolve("_tulip/none.v2.claim"),
        "t v2 { 1: n int, 2: first int since 2 }");

    table.run("ALTER TABLE %s ADD COLUMN " + added + " int");

    assertThat(table.history())
        .contains("2: first int since 2", added.equals("first") ? "t v2" : "3: second int since 3");
  }

  @Test
  void otherTablesAreLeftToSpark() {
    Table parquet =
        Table.made("(a int, b int) USING parquet").run("ALTER TABLE %s ADD COLUMN c int");
    assertThat(COLUMNAR.sql("TABLE %s", parquet).columns()).containsExactly("a", "b", "c");
    parquet.refuses("ALTER TABLE %s DROP COLUMN a", "UNSUPPORTED_FEATURE");
    Table.unmade().refuses("ALTER TABLE %s DROP COLUMN a", "TABLE_OR_VIEW_NOT_FOUND");
  }

  @Test
  void aFirstHistoryKeepsSparksUpperCase() {
    Table table =
        Table.withColumns("(userId int, s struct<innerName: int>)")
            .run("ALTER TABLE %s ADD COLUMN x int");
    assertThat(COLUMNAR.sql("TABLE %s", table).schema().simpleString())
        .isEqualTo("struct<userId:int,s:struct<innerName:int>,x:int>");
  }
}
