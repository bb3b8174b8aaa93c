package io.tulip.it.hive;

import static io.tulip.core.testing.Values.list;
import static io.tulip.core.testing.Values.map;
import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.testing.OracleWriter;
import io.tulip.it.data.TulipFiles;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Old rows under a newer history. */
class EvolutionIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  @Test
  void aColumnAddedInTheMiddleIsNullInOldRowsAndShowsInAPartitionOlderThanItself() {
    String v1 = "t v1 {1: a int, 2: c int}";
    String v2 = "t v2 {1: a int, 3: b int since 2, 2: c int}";
    hive.create("added", v1).add("old", v1, row(1, 3)).publish(v2).add("old", v2, row(4, 5, 6));

    hive.query("SELECT * FROM added").returns("1|NULL|3|old", "4|5|6|old");
  }

  @Test
  void aFieldAddedInsideAnArrayOrAMapIsNullInOldRows() {
    String shape = "t v%d {1: a array<struct<%2$s>>, 2: m map<string, struct<%2$s>>}";
    String v1 = shape.formatted(1, "1: x int, 2: z int");
    String v2 = shape.formatted(2, "1: x int, 3: y int since 2, 2: z int");
    hive.create("inside", v1)
        .add("1", v1, row(list(row(1, 3)), map("k", row(1, 3))))
        .publish(v2)
        .add("2", v2, row(list(row(4, 5, 6)), map("k", row(4, 5, 6))));

    hive.query("SELECT a, m FROM inside")
        .returns(
            "[{\"x\":1,\"y\":null,\"z\":3}]|{\"k\":{\"x\":1,\"y\":null,\"z\":3}}",
            "[{\"x\":4,\"y\":5,\"z\":6}]|{\"k\":{\"x\":4,\"y\":5,\"z\":6}}");
  }

  @Test
  void droppedValuesDoNotComeBackWithTheirName() {
    String v1 = "t v1 {1: note string, 2: s struct<1: note string, 2: n int>}";
    String v3 =
        """
        t v3 {
          1: note string until 2, 3: note string since 3,
          2: s struct<1: note string until 2, 3: note string since 3, 2: n int>
        }""";
    hive.create("readded", v1)
        .add("1", v1, row("old", row("old", 1)))
        .publish(v3)
        .add("3", v3, row("new", row("new", 3)));

    hive.query("SELECT note, s.note, s.n FROM readded").returns("NULL|NULL|1", "new|new|3");
  }

  @Test
  void renamedAndRetypedColumnsKeepTheirValues() {
    String v1 =
        "t v1 {1: d decimal(3,2), 2: w decimal(3,2), 3: f float, 4: day date, 5: who char(3), 6: a array<int>}";
    String v2 =
        """
        t v2 {
          1: d decimal(3,2) until 2, 7: d decimal(4,3) since 2 from 1,
          2: w decimal(3,2) until 2, 8: w decimal(30,4) since 2 from 2,
          3: f float until 2,        9: f double since 2 from 3,
          4: day date until 2,      10: day timestamp since 2 from 4,
          5: who char(3) until 2,   11: name string since 2 from 5,
          6: a array<int> until 2,  12: a array<string> since 2 from 6
        }""";
    var pi = new BigDecimal("3.14");
    hive.create("retyped", v1)
        .add("1", v1, row(pi, pi, 0.5f, LocalDate.of(2020, 2, 29), "al", list(1, null)))
        .publish(v2);

    hive.query("SELECT d, w, f, `day`, name, a FROM retyped WHERE d = 3.14")
        .returns("3.140|3.1400|0.5|2020-02-29 00:00:00|al|[\"1\",null]");
  }

  @Test
  void predicatesFollowLinks() {
    String v1 = "t v1 {1: n int}";
    String v2 = "t v2 {1: n int until 2, 2: n bigint since 2 from 1}";
    hive.create("widened", v1)
        .add("1", TulipFiles.of(v1, 1, List.of(row(6), row(7), row((Object) null))))
        .publish(v2)
        .add("2", v2, row(5_000_000_000L));

    hive.query("SELECT n FROM widened WHERE n = 7 OR n > 4000000000").returns("7", "5000000000");
    hive.query("SELECT p FROM widened WHERE n IS NULL").returns("1");
  }

  @Test
  void oldBoundsDoNotApplyAcrossAChangeOfOrder() {
    String v1 = "t v1 {1: n int}";
    hive.create("spelled", v1)
        .add("1", TulipFiles.of(v1, 1, List.of(row(9), row(10))))
        .publish("t v2 {1: n int until 2, 2: n string since 2 from 1}");

    hive.query("SELECT n FROM spelled WHERE n < '2'").returns("10");
  }

  @Test
  void anUndoneRetypeLosesNothing() {
    String v1 = "t v1 {1: n bigint}";
    String v2 = "t v2 {1: n bigint until 2, 2: n int since 2 from 1}";
    Table table =
        hive.create("undone", v1)
            .add("1", v1, row(5_000_000_000L))
            .publish(v2)
            .add("2", v2, row(7));
    hive.query("SELECT n, p FROM undone").returns("NULL|1", "7|2");

    table.publish(
        "t v3 {1: n bigint until 2, 2: n int since 2 until 3 from 1, 3: n bigint since 3 from 2}");
    hive.query("SELECT n, p FROM undone").returns("5000000000|1", "7|2");
  }

  @Test
  void rowsOfTwoVersionsShareAFile() {
    History history =
        History.parse(
            "t v2 {1: n int until 2, 3: n bigint since 2 from 1, 2: s string, 4: b boolean since 2}");
    List<byte[]> rows =
        IntStream.range(0, 10_000)
            .mapToObj(
                i ->
                    i % 2 == 0
                        ? OracleWriter.write(history.fields().at(1), row(i, "s" + i))
                        : OracleWriter.write(history.fields().at(2), row(i, "s" + i, true)))
            .toList();
    hive.create("rolling", history.toString())
        .add("1", TulipFiles.ofEncoded(history.toString(), 4_000, rows));

    hive.query("SELECT n, s, b FROM rolling")
        .returns(
            IntStream.range(0, 10_000)
                .mapToObj(i -> i + "|s" + i + (i % 2 == 0 ? "|NULL" : "|true"))
                .toList());
  }

  @Test
  void oneVectorizedScanCoversPartitionsOfDifferentVersions() {
    String v1 = "t v1 {1: gone string, 2: n int}";
    String v2 =
        "t v2 {1: gone string until 2, 2: n int until 2, 3: n string since 2 from 2, 4: d decimal(5,2) since 2}";
    hive.create("mixed", v1)
        .add("1", v1, row("x", 1))
        .publish(v2)
        .add("2", v2, row("two", BigDecimal.TEN));
    Query query = hive.query("SELECT n, d FROM mixed");

    assertThat(query.plan(VECTORIZED))
        .contains(
            "inputFileFormats: io.tulip.inputformat.TulipInputFormat",
            "hive.vectorized.use.vectorized.input.format IS true",
            "featureSupportInUse: [DECIMAL_64]",
            "vectorized: true");
    query.returns("1|NULL", "two|10.00");
  }

  @Test
  void aHistoryInSerDePropertiesIsNotTakenFromAPartitionsFrozenCopy() {
    String v1 = "t v1 {1: a string, 2: b string, 3: c string}";
    String v2 = "t v2 {1: a string, 2: b string until 2, 3: c string}";
    hive.run(
        "CREATE TABLE frozen PARTITIONED BY (p string) ROW FORMAT SERDE 'io.tulip.serde.TulipSerDe'"
            + " WITH SERDEPROPERTIES ("
            + Table.properties(v1)
            + ") STORED AS TULIP",
        TestHive.UNGUARDED);
    hive.table("frozen").add("1", v1, row("a", "b", "c"));
    hive.run(
        "ALTER TABLE frozen SET SERDEPROPERTIES (" + Table.properties(v2) + ")",
        TestHive.UNGUARDED);

    hive.query("SELECT * FROM frozen").returns("a|c|1");
  }
}
