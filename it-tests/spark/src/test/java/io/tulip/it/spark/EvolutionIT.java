package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Old and new rows under old and new versions, on both routes. */
class EvolutionIT {
  private static final String INT = "t v1 { 1: n int }";
  private static final String BIGINT = "t v2 { 1: n int until 2, 2: n bigint since 2 from 1 }";

  @Test
  void aFieldAddedInTheMiddleIsNullInOldRowsAndShowsInAnOldPartition() {
    Table.withHistory("(a int, c int) PARTITIONED BY (p int)", "t v1 { 1: a int, 2: c int }")
        .insert("PARTITION (p = 1) VALUES (1, 3)")
        .evolve("t v2 { 1: a int, 3: b int since 2, 2: c int }")
        .insert("VALUES (4, 5, 6, 1), (7, 8, 9, 2)")
        .shows("TABLE %s", "1|null|3|1", "4|5|6|1", "7|8|9|2");
  }

  @Test
  void aFieldIsAddedInsideArraysAndMaps() {
    String history = "t v%d { 1: a array<struct<%s>>, 2: m map<string, struct<%2$s>> }";
    Table.withHistory(history.formatted(1, "1: x int, 2: z int"))
        .insert("SELECT array(struct(1, 3)), map('k', struct(1, 3))")
        .evolve(history.formatted(2, "1: x int, 3: y int since 2, 2: z int"))
        .shows("SELECT a, m, a.z, m['k'].y FROM %s", "[{1, null, 3}]|{k -> {1, null, 3}}|[3]|null");
  }

  @Test
  void aDroppedValueComesBackOnlyInTheAllView() {
    String again = "1: note string until 2, 3: note string since 3";
    Table table =
        Table.withHistory("t v1 { 1: note string, 2: s struct<1: note string, 2: n int> }")
            .insert("SELECT 'old', struct('old', 1)")
            .evolve("t v3 { %s, 2: s struct<%1$s, 2: n int> }".formatted(again))
            .insert("SELECT 'new', struct('new', 2)");
    table.shows("SELECT note, s.note FROM %s", "null|null", "new|new");
    table.set("tulip.schema.version", "all");
    table.shows("SELECT note__1, note, s.note__1 FROM %s", "old|null|old", "null|new|null");
  }

  @Test
  void rowsOfTwoVersionsAlternateInOneFile() throws IOException {
    String history = "t v2 { 1: n int until 2, 2: n bigint since 2 from 1 }";
    Table table = Table.withHistory(history);
    try (var writer =
        new TulipWriter(
            Files.newOutputStream(table.location().resolve("mixed")),
            View.of(History.parse(history)))) {
      for (int n = 0; n < 10_000; n++) {
        WireBuffer row = new WireBuffer();
        row.writeField(0, 1 + n % 2, n % 2 == 0 ? Wire.I32 : Wire.I64);
        row.writeI64(n);
        row.writeStop();
        writer.write(row.array(), 0, row.size());
      }
    }
    table.shows("SELECT count(DISTINCT n), sum(n) FROM %s", "10000|49995000");
  }

  @Test
  void aLateLinkBringsBackBothPeriods() {
    Table.withHistory("t v1 { 1: a string }")
        .insert("VALUES ('first')")
        .evolve("t v2 { 1: a string until 2, 2: b string since 2 }")
        .insert("VALUES ('second')")
        .evolve(
            "t v3 { 1: a string until 2, 2: b string since 2 until 3, 3: b string since 3 from 2 + 1 }")
        .shows("SELECT b FROM %s", "first", "second");
  }

  @Test
  void swappedNamesKeepTheirValues() {
    Table.withHistory("t v1 { 1: a int, 2: b int }")
        .insert("VALUES (1, 2)")
        .evolve(
            "t v2 { 1: a int until 2, 2: b int until 2, 3: a int since 2 from 2, 4: b int since 2 from 1 }")
        .shows("SELECT a, b FROM %s WHERE a = 2", "2|1");
  }

  @Test
  void aWiderDecimalKeepsItsValue() {
    Table.withHistory("t v1 { 1: d decimal(3,2) }")
        .insert("VALUES (3.14)")
        .evolve("t v2 { 1: d decimal(3,2) until 2, 2: d decimal(4,3) since 2 from 1 }")
        .shows("SELECT d FROM %s WHERE d = 3.14", "3.140");
  }

  @Test
  void predicatesFollowLinks() {
    Table table =
        Table.withHistory(INT).insert("VALUES (7)").evolve(BIGINT).insert("VALUES (5000000000)");
    table.shows("SELECT n FROM %s WHERE n = 7", "7");
    table.shows("SELECT n FROM %s WHERE n IS NULL");
  }

  @Test
  void oldBoundsDoNotApplyAcrossAChangeOfOrder() {
    Table.withHistory("t v2 { 1: n int until 2, 2: n string since 2 from 1 }")
        .add(INT, "VALUES (9), (10) t(n)")
        .shows("SELECT n FROM %s WHERE n < '2'", "10");
  }

  @Test
  void anUndoneRetypeLosesNothing() {
    String big = "t v1 { 1: n bigint }";
    String narrowed = "1: n bigint until 2, 2: n int since 2";
    Table table =
        Table.withHistory("t v2 { " + narrowed + " from 1 }")
            .add(big, "SELECT 5000000000 AS n")
            .insert("VALUES (7)");
    table.shows("TABLE %s", "null", "7");
    table.evolve("t v3 { " + narrowed + " until 3 from 1, 3: n bigint since 3 from 2 }");
    table.shows("TABLE %s", "5000000000", "7");
  }

  @Test
  void anOlderTableReadsNewerRowsThatFit() {
    Table table = Table.withHistory(INT).add(BIGINT, "SELECT 7L AS n");
    table.shows("TABLE %s", "7");
    table
        .add(BIGINT, "SELECT 5000000000 AS n")
        .fails("TABLE %s", "'5000000000', which does not fit int");
  }

  @Test
  void aPinnedTableShowsItsVersionAndRefusesWrites() {
    String history =
        "t v2 { 1: a int until 2, 2: b int since 2 from 1, 3: c array<string> since 2 }";
    Table table =
        Table.withHistory(history).insert("SELECT 1, array('x')").set("tulip.schema.version", "1");
    table.shows("TABLE %s", "1");
    assertThatThrownBy(() -> table.insert("VALUES (2)"))
        .hasStackTraceContaining("it is read-only while tulip.schema.version is 1");
  }

  @Test
  void aTableWithoutAHistoryMatchesNamesInAnyCase() {
    Table table =
        Table.withColumns("(userId int, s struct<innerName:string>)")
            .insert("SELECT 1, struct('a')")
            .add("t v1 { 7: USERID int }", "SELECT 2 AS userid");
    Route.SERDE.sql("ALTER TABLE %s ADD COLUMNS (extra string)", table);
    table.shows(
        "SELECT USERid, s.INNERNAME, extra FROM %s WHERE UserID > 0", "1|a|null", "2|null|null");
  }

  @Test
  void rowsWrittenWithoutAHistoryFollowItOnceThereIsOne() {
    Table.withColumns("(n int)").insert("VALUES (7)").evolve(BIGINT).shows("TABLE %s", "7");
  }

  @Test
  void aTableOf500ColumnsEvolves() {
    String fields = join("%d: c%1$d int", 2, 499) + ", 500: s struct<1: x int, 2: y string>";
    String first = "t v1 { 1: c1 int, " + fields + " }";
    Table table =
        Table.withHistory(first)
            .add(first, "SELECT " + join("%d AS c%1$d", 1, 499) + ", named_struct('y', 'old') AS s")
            .evolve("t v2 { 1: c1 int until 2, 501: one string since 2 from 1, " + fields + " }")
            .insert("SELECT 'one', " + join("%d", 2, 499) + ", struct(1, 'new')");
    String middle = join("%d", 2, 499).replace(", ", "|");
    table.shows("TABLE %s", "1|" + middle + "|{null, old}", "one|" + middle + "|{1, new}");
    table.shows("SELECT c499, s.y FROM %s WHERE one = '1'", "499|old");
  }

  private static String join(String format, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(format::formatted)
        .collect(Collectors.joining(", "));
  }
}
