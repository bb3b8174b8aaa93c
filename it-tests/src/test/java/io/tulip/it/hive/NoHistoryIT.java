package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static io.tulip.it.hive.TestHive.UNGUARDED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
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
    hive.run(
        "CREATE TABLE copied STORED AS TULIP AS SELECT a, b, named_struct('k', a) AS s FROM source",
        UNGUARDED);
    hive.query("SELECT * FROM copied").returns("1|x|{\"k\":1}");

    hive.table("copied")
        .publish(
            "t v2 {1: s struct<4: k int>, 2: b string until 2, 3: a int, 4: c string since 2 from 2}");
    hive.query("SELECT * FROM copied").returns("{\"k\":1}|1|x");

    hive.table("copied").setUnguarded("tulip.schema", "t v2 {1: a int, 2: b string since 2}");
    hive.query("SELECT * FROM copied").in(FETCH).failsWith("column b is only in a later version");
  }

  @Test
  void anOlderTableGainsAHistoryAtItsNextChangeAndWhatItHadDroppedStaysDropped() {
    hive.run("CREATE TABLE older (a int, c int, secret string) STORED AS TULIP", UNGUARDED);
    hive.execute("INSERT INTO older VALUES (1, 3, 'hush')");
    hive.run("ALTER TABLE older DROP COLUMN secret", UNGUARDED);

    hive.table("older").alter("ADD COLUMNS (secret string)").alter("CHANGE c d int");

    hive.query("SELECT * FROM older").returns("1|3|NULL");
  }

  @Test
  void withoutTheHookAWriteIsRefusedWithItsWaysOut() {
    hive.run("CREATE TABLE bare (a int, secret string) STORED AS TULIP", UNGUARDED);
    String insert = "INSERT INTO bare VALUES (1, 'hush')";
    assertThat(hive.failure(insert, UNGUARDED))
        .contains("it has no history", "hive.exec.pre.hooks", "'tulip.match' = 'name'");

    Map<String, String> named =
        Map.of(
            TestHive.AUTOMATIC_HOOK,
            "false",
            "hive.exec.pre.hooks",
            "io.tulip.cli.hive.TaskStateReset,io.tulip.serde.TulipSchemaHook");
    hive.run(insert, named);
    hive.run("ALTER TABLE bare DROP COLUMN secret", named);
    hive.run("ALTER TABLE bare ADD COLUMNS (secret string)", named);

    assertThat(hive.run("SELECT * FROM bare")).containsExactly("1|NULL");
  }

  @Test
  void columnDdlMovesNoValueUnderAnotherName() {
    hive.execute(
        "CREATE TABLE altered (a int, b string, c string) PARTITIONED BY (p string) STORED AS TULIP"
            + " TBLPROPERTIES ('tulip.match' = 'name')");
    hive.run("INSERT INTO altered PARTITION (p = '1') VALUES (300, 'b', 'c')", UNGUARDED);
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
  void aTableLikeAnotherReadsItsFilesByTheirLiveNames() {
    hive.execute("CREATE TABLE alike LIKE source TBLPROPERTIES ('tulip.match' = 'name')");
    hive.table("alike").add("copied", HISTORY, row(2, "y"));
    hive.execute("INSERT INTO alike PARTITION (p = 'inserted') SELECT a, b FROM source");

    hive.query("SELECT * FROM alike").returns("2|y|copied", "1|x|inserted");
  }
}
