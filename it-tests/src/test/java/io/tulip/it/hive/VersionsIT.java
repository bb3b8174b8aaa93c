package io.tulip.it.hive;

import static io.tulip.core.testing.Values.list;
import static io.tulip.core.testing.Values.map;
import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleWriter;
import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tables that show another version than the newest, or that lag behind their files. */
class VersionsIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String VERSION = "tulip.schema.version";
  private static final String NARROW = "t v1 {1: id int, 2: n int}";
  private static final String WIDE =
      "t v2 {1: id int, 2: n int until 2, 3: total bigint since 2 from 2}";

  @Test
  void everyVersionReadsEveryOther() {
    String first =
        "1: id int, 2: n int until 2, 3: n string since 2 until 3 from 2, 4: n int since 3 until 4 from 3";
    String v5 = "t v5 {" + first + ", 5: n int since 5}";
    Table table =
        hive.create("chain", v5)
            .add("a", NARROW, row(1, 10))
            .add(
                "a", "t v2 {1: id int, 2: n int until 2, 3: n string since 2 from 2}", row(2, "20"))
            .add("a", "t v3 {" + first.replace(" until 4", "") + "}", row(3, 30))
            .add("a", "t v4 {" + first + "}", row(4))
            .add("a", v5, row(5, 50));
    Query all = hive.query("SELECT * FROM chain");

    for (int version = 1; version <= 3; version++) {
      table.set(VERSION, version);
      all.returns("1|10|a", "2|20|a", "3|30|a", "4|NULL|a", "5|NULL|a");
    }
    table.set(VERSION, 4);
    all.returns("1|a", "2|a", "3|a", "4|a", "5|a");
    table.set(VERSION, 5);
    all.returns("1|NULL|a", "2|NULL|a", "3|NULL|a", "4|NULL|a", "5|50|a");
  }

  @Test
  void aNewerValueThatDoesNotFitSaysToUpdateTheTable() {
    hive.create("lagging", NARROW)
        .add("fits", WIDE, row(1, 7))
        .add("large", WIDE, row(2, 5_000_000_000L));

    hive.query("SELECT id, n FROM lagging WHERE p = 'fits'").returns("1|7");
    hive.query("SELECT id FROM lagging").returns("1", "2");
    hive.query("SELECT n FROM lagging")
        .failsWith("p=large/added-0", "5000000000", "update the table");
  }

  @Test
  void fieldsOfEveryWireTypeAreSkippedWhetherANewerHistoryOrNoneKnowsThem() throws IOException {
    String v1 = "t v1 {1: a int, 20: z string}";
    String v3 =
        """
        t v3 {
          1: a int, 2: b boolean since 2, 3: c tinyint since 2, 4: d smallint since 2,
          5: e int since 2, 6: f bigint since 2, 7: g double since 3, 8: h string since 3,
          9: i array<int> since 3, 10: j map<int, int> since 3, 11: k struct<1: x int> since 3,
          20: z string
        }""";
    byte[] row =
        OracleWriter.write(
            History.parse(v3).columns(),
            row(1, true, 3, 4, 5, 6, 7.0, "8", list(9), map(10, 10), row(11), "z"));
    hive.create("unknown_ids", v1)
        .add("newer", TulipFiles.ofEncoded(v3, 1, List.of(row)))
        .add("unpublished", TulipFiles.ofEncoded(v1, 1, List.of(row, row)));

    hive.query("SELECT * FROM unknown_ids")
        .returns("1|z|newer", "1|z|unpublished", "1|z|unpublished");
    assertThat(hive.log()).containsOnlyOnce("unknown_ids: skipping field ID 11,");
  }

  @Test
  void aPinnedTableRefusesWritesAndKeepsItsRows() {
    hive.create("pinned", WIDE).add("1", WIDE, row(1, 7)).set(VERSION, 1);

    hive.query("INSERT OVERWRITE TABLE pinned PARTITION (p = '1') SELECT id, n FROM pinned")
        .inTasks()
        .failsWith("pinned", "read-only while tulip.schema.version is 1");
    assertThat(
            hive.failure(
                "INSERT OVERWRITE TABLE pinned PARTITION (p = '1') SELECT id, n FROM pinned WHERE id < 0"))
        .contains("read-only");
    hive.query("SELECT id, n FROM pinned").in(FETCH).returns("1|7");
  }

  @Test
  void twoTablesShowTheSameFilesAtDifferentVersionsInOneQuery() {
    String v2 = "t v2 {1: id int, 2: n int until 2, 3: s string since 2}";
    Table current =
        hive.create("present", v2).add("1", NARROW, row(1, 10)).add("1", v2, row(2, "x"));
    hive.create("past", v2)
        .set(VERSION, 1)
        .alter("ADD PARTITION (p = '1') LOCATION '" + current.directory() + "/p=1'");

    hive.query("SELECT a.id, a.s, b.n FROM present a JOIN past b ON a.id = b.id")
        .inTasks()
        .returns("1|NULL|10", "2|x|NULL");
  }

  @Test
  void theAllViewShowsEveryIdAndTheRowMetadata() {
    String history =
        "t v2 {1: n int until 2, 2: n string since 2 from 1, 3: s struct<1: x int until 2, 2: y int>}";
    StructType everything = View.all(History.parse(history)).columns();
    List<Object> metadata =
        row(null, 2, "web1", LocalDateTime.of(2024, 1, 2, 3, 4, 5), null, map("k", "v"));
    List<byte[]> rows =
        List.of(
            OracleWriter.write(everything, row(1, null, row(2, 3), null)),
            OracleWriter.write(everything, row(null, "four", row(null, 5), metadata)));
    hive.create("everything", history)
        .add("1", TulipFiles.ofEncoded(history, 10, rows))
        .set(VERSION, "all");

    hive.query(
            "SELECT n__1, n, s.x__1, s.y, tulip__meta.host, tulip__meta.logged_at, tulip__meta.pairs FROM everything")
        .returns(
            "1|NULL|2|3|NULL|NULL|NULL", "NULL|four|NULL|5|web1|2024-01-02 03:04:05|{\"k\":\"v\"}");
    assertThat(
            hive.failure(
                "INSERT INTO everything PARTITION (p = '1') SELECT n__1, n, s, tulip__meta FROM everything"))
        .contains("read-only while tulip.schema.version is all");
  }
}
