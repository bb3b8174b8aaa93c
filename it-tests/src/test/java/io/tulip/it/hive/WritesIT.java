package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static io.tulip.it.hive.Mode.ROW;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WritesIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String V1 = "t v1 {1: n int, 2: s string}";
  private static final String V2 =
      "t v2 {3: d decimal(5,2) since 2, 1: n int until 2, 4: n bigint since 2 from 1, 2: s string}";

  @BeforeAll
  static void createSource() throws IOException {
    hive.execute(
        "CREATE TABLE source (d decimal(5,2), n int, s string, p string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
    Files.writeString(
        hive.table("source").directory().resolve("rows"),
        "1.5,1,one,old\n2.25,2,two,new\n\\N,3,\\N,new\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"ROW", "VECTORIZED"})
  void dynamicPartitionsOldAndNewTakeRowsAfterAChangeOfVersion(Mode mode) {
    Table table =
        hive.create("dynamic_" + mode.name().toLowerCase(Locale.ROOT), V1)
            .add("old", V1, row(0, "zero"))
            .publish(V2);

    hive.query("INSERT INTO " + table.name() + " PARTITION (p) SELECT * FROM source")
        .in(mode)
        .with("hive.stats.column.autogather", mode == ROW)
        .run();

    hive.query("SELECT * FROM " + table.name())
        .in(FETCH, mode)
        .returns("NULL|0|zero|old", "1.50|1|one|old", "2.25|2|two|new", "NULL|3|NULL|new");
  }

  @Test
  void constantsAndNullsAreWrittenInTheirColumnsTypes() {
    hive.create(
        "constants",
        "t v1 {1: n bigint, 2: d decimal(5,2), 3: c char(3), 4: ts timestamp, 5: s struct<1: x int, 2: y string>}");

    hive.query(
            "INSERT INTO constants PARTITION (p = '1') SELECT 7, 1.5, 'ab', NULL, named_struct('x', n, 'y', 'k') FROM source WHERE n = 1")
        .inTasks()
        .with("hive.stats.column.autogather", false)
        .run();

    String row = "7|1.50|ab |NULL|{\"x\":1,\"y\":\"k\"}|1";
    hive.query("SELECT * FROM constants").in(FETCH).returns(row, row);
  }

  @Test
  void theBranchesOfAUnionAllArrive() {
    hive.create("branches", V1);

    hive.execute(
        "INSERT INTO branches PARTITION (p = '1') SELECT n, s FROM source WHERE n = 1 UNION ALL SELECT -n, p FROM source WHERE n = 2");

    hive.query("SELECT n, s FROM branches").returns("1|one", "-2|new");
  }

  @Test
  void analyzingCountsTheRowsOfFilesThatHiveDidNotWrite() {
    hive.create("analyzed", V1).add("1", V1, row(1, "a"), row(2, "b"));

    hive.execute("ANALYZE TABLE analyzed PARTITION (p = '1') COMPUTE STATISTICS");

    assertThat(String.join("\n", hive.run("DESCRIBE FORMATTED analyzed PARTITION (p = '1')")))
        .containsPattern("numRows *\\|2\\b");
  }
}
