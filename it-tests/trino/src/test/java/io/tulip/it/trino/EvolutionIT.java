package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.assertSameAsTwin;
import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.spark;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One table that Hive and Spark change in turn, with a partition from before each change. */
class EvolutionIT {
  @BeforeAll
  static void evolve() throws Exception {
    hive(
        "CREATE TABLE events (id int, name string, note string, code int, s struct<x:int,y:string>) PARTITIONED BY (ds string) STORED AS TULIP");
    hive(
        "INSERT INTO events PARTITION (ds='a') SELECT 1, 'ann', 'old', 200, named_struct('x', 10, 'y', 'why')");
    spark("ALTER TABLE events RENAME COLUMN name TO title");
    spark("ALTER TABLE events ALTER COLUMN id TYPE bigint");
    spark("ALTER TABLE events DROP COLUMN s.x");
    spark("INSERT INTO events VALUES (5000000000, 'bo', 'older', 404, struct('yes'), 'b/é=%')");
    hive("ALTER TABLE events DROP COLUMN note");
    hive("ALTER TABLE events CHANGE COLUMN code status string FIRST");
    hive("ALTER TABLE events ADD COLUMNS (note string COMMENT 'Again')");
    spark("REFRESH TABLE events");
    spark("ALTER TABLE events ADD COLUMN s.x double");
    spark("INSERT INTO events VALUES ('gone', 3, 'cy', struct('z', 0.5D), 'new', NULL)");

    hive("CREATE TABLE events_orc PARTITIONED BY (ds) STORED AS ORC AS SELECT * FROM events");
  }

  @Test
  void oldPartitionsShowUnderTodaysColumns() {
    assertThat(assertSameAsTwin("events", "SELECT status, id, title, s.y, s.x, note, ds FROM {}"))
        .containsExactlyInAnyOrder(
            "200|1|ann|why|null|null|a",
            "404|5000000000|bo|yes|null|null|b/é=%",
            "gone|3|cy|z|0.5|new|null");
    assertSameAsTwin("events", "SELECT * FROM {}");
    assertThat(trino("DESCRIBE events"))
        .contains("note|varchar||Again", "ds|varchar|partition key|");
  }

  @Test
  void conditionsFollowRenamesAndRetypes() {
    assertThat(
            assertSameAsTwin("events", "SELECT id FROM {} WHERE status = '200' AND title = 'ann'"))
        .containsExactly("1");
    assertThat(assertSameAsTwin("events", "SELECT id FROM {} WHERE note IS NULL AND s.x IS NULL"))
        .hasSize(2);
    assertThat(assertSameAsTwin("events", "SELECT id FROM {} WHERE ds IS NULL OR ds LIKE 'b%'"))
        .hasSize(2);
  }

  @Test
  void aPinnedVersionAndTheAllViewHaveTheirOwnColumns() {
    try {
      hive("ALTER TABLE events SET TBLPROPERTIES ('tulip.schema.version' = '1')");
      assertThat(trino("SELECT name, note, code, s.x FROM events WHERE ds = 'a'"))
          .containsExactly("ann|old|200|10");
      assertThat(trino("SELECT name, note, code FROM events WHERE ds LIKE 'b%'"))
          .containsExactly("bo|older|404");
      assertThat(refusal("SELECT code FROM events WHERE ds IS NULL")).contains("code", "gone");

      hive("ALTER TABLE events SET TBLPROPERTIES ('tulip.schema.version' = 'all')");
      assertThat(trino("SELECT id__1, id, note__3, note, s.x__1, tulip__meta IS NULL FROM events"))
          .containsExactlyInAnyOrder(
              "1|null|old|null|10|true",
              "null|5000000000|older|null|null|true",
              "null|3|null|new|null|true");
    } finally {
      hive("ALTER TABLE events UNSET TBLPROPERTIES ('tulip.schema.version')");
    }
  }

  @Test
  void aContainerThatDoesNotFitItsNewTypeIsNull() throws Exception {
    String old = "1: a array<string>%s, 2: m map<string, string>%<s";
    Path directory =
        Engines.createTable(
            "lossy",
            History.parse(
                "t #00000005 v2 { %s, 3: a array<int> since 2 from 1, 4: m map<int, string> since 2 from 2 }"
                    .formatted(old.formatted(" until 2"))),
            "");
    Engines.write(
        directory.resolve("rows"),
        History.parse("t #00000005 v1 { %s }".formatted(old.formatted(""))),
        10,
        Stream.of("1", "x", "3")
            .map(text -> Map.of("a", List.of("0", text), "m", Map.of(text, "is " + text))));

    assertThat(trino("SELECT a[2], element_at(m, 3) FROM lossy"))
        .containsExactly("1|null", "null|null", "3|is 3");
  }

  @Test
  void thePlannerGetsTheMetastoresStatisticsOrAnEstimate() {
    // Spark leaves none.
    assertThat(trino("SHOW STATS FOR (SELECT id FROM events WHERE ds IS NULL)"))
        .contains("null|null|null|null|1.0|null|null");

    hive("CREATE TABLE counted STORED AS TULIP AS SELECT id, title FROM events");
    hive("ANALYZE TABLE counted COMPUTE STATISTICS FOR COLUMNS");
    assertThat(trino("SHOW STATS FOR counted"))
        .contains("id|null|3.0|0.0|null|1|5000000000", "null|null|null|null|3.0|null|null");
  }
}
