package io.tulip.it.hive;

import static io.tulip.it.data.Values.row;
import static io.tulip.it.hive.Mode.FETCH;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tables with only a column list, which match their files by name. */
class NoHistoryIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String HISTORY =
      "t v2 {5: a int, 6: old string until 2, 7: b string since 2 from 6}";

  @BeforeAll
  static void createSource() {
    hive.create("source", HISTORY).add("1", HISTORY, row(1, "x"));
  }

  @Test
  void createTableAsSelectKeepsItsRowsWhenTheTableGainsAHistory() {
    hive.execute(
        "CREATE TABLE copied STORED AS TULIP AS SELECT a, b, named_struct('k', a) AS s FROM source");
    hive.query("SELECT * FROM copied").returns("1|x|{\"k\":1}");

    hive.table("copied")
        .evolve(
            "t v2 {1: s struct<4: k int>, 2: b string until 2, 3: a int, 4: c string since 2 from 2}");
    hive.query("SELECT * FROM copied").returns("{\"k\":1}|1|x");

    hive.table("copied").evolve("t v2 {1: a int, 2: b string since 2}");
    hive.query("SELECT * FROM copied").in(FETCH).failsWith("column b is only in a later version");
  }

  @Test
  void columnDdlMovesNoValueUnderAnotherName() {
    hive.execute(
        "CREATE TABLE altered (a int, b string, c string) PARTITIONED BY (p string) STORED AS TULIP",
        "INSERT INTO altered PARTITION (p = '1') VALUES (300, 'b', 'c')");
    Table table =
        hive.table("altered")
            .alter("DROP COLUMN b")
            .alter("ADD COLUMNS (d string)")
            .alter("CHANGE a a bigint AFTER c");
    hive.query("SELECT * FROM altered").returns("c|300|NULL|1");

    table.alter("CHANGE a a tinyint");
    hive.query("SELECT * FROM altered")
        .in(FETCH)
        .failsWith("column a holds the int '300'", "does not fit tinyint");
  }

  @Test
  void aTemporaryTableWorks() {
    hive.execute(
        "CREATE TEMPORARY TABLE fleeting (a int, b string) STORED AS TULIP",
        "INSERT INTO fleeting SELECT a, b FROM source");

    hive.query("SELECT * FROM fleeting").returns("1|x");
  }

  @Test
  void aTableLikeAnotherReadsItsFilesByTheirLiveNames() {
    hive.execute("CREATE TABLE alike LIKE source");
    hive.table("alike").add("copied", HISTORY, row(2, "y"));
    hive.execute("INSERT INTO alike PARTITION (p = 'inserted') SELECT a, b FROM source");

    hive.query("SELECT * FROM alike").returns("2|y|copied", "1|x|inserted");
  }
}
