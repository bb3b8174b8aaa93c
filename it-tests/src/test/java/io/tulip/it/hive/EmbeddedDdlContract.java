package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Adds the cases that need the metastore in this JVM. */
abstract class EmbeddedDdlContract extends DdlContract {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInsertThatAnAlterOvertakesLeavesNoStatisticsOfTheOldField(boolean partitioned)
      throws Exception {
    String t = "raced_" + partitioned;
    hive()
        .execute(
            "CREATE TABLE %s (id int, note int) %s STORED AS TULIP"
                .formatted(t, partitioned ? "PARTITIONED BY (p int)" : ""));

    try (Connection other = hive().connectAgain()) {
      Overtaker.session = other;
      hive()
          .execute(
              ("INSERT OVERWRITE TABLE %s %s SELECT pos, int(reflect('%s', 'replaceNote', '%1$s', pos))"
                      + " FROM (SELECT posexplode(array(0))) one")
                  .formatted(t, partitioned ? "PARTITION (p = 1)" : "", Overtaker.class.getName()));
    }

    assertThat(hive().run("SELECT max(note), count(note), count(*) FROM " + t))
        .containsExactly("NULL|0|1");
    assertThat(String.join("\n", hive().run("EXPLAIN SELECT max(id) FROM " + t)))
        .as("other columns keep theirs")
        .doesNotContain("TableScan");
  }

  /** Called from a task, and so in the middle of its statement. */
  public static final class Overtaker {
    static volatile Connection session;

    public static int replaceNote(String table, int value) throws SQLException {
      try (Statement statement = session.createStatement()) {
        statement.execute("ALTER TABLE " + table + " DROP COLUMN note");
        statement.execute("ALTER TABLE " + table + " ADD COLUMNS (note int)");
      }
      return value + 77;
    }
  }

  /** More than one batch by default; {@code -Dtulip.partitions=5000} makes it a test of scale. */
  @Test
  void everyPartitionForgetsTheStatisticsOfARetypedColumnAndKeepsTheRest() throws Exception {
    int count = Integer.getInteger("tulip.partitions", 310);
    hive().execute("CREATE TABLE many (a int, b int) PARTITIONED BY (p string) STORED AS TULIP");
    try (var metastore = new HiveMetaStoreClient(MetastoreConf.newMetastoreConf())) {
      StorageDescriptor storage = metastore.getTable(hive().database(), "many").getSd();
      storage.unsetLocation();
      for (int first = 0; first < count; first += 100) {
        metastore.add_partitions(
            IntStream.range(first, Math.min(first + 100, count))
                .mapToObj(i -> analyzed("p" + i, storage))
                .toList());
      }

      hive().execute("ALTER TABLE many CHANGE b b string");

      assertThat(metastore.listPartitions(hive().database(), "many", (short) -1))
          .hasSize(count)
          .allMatch(
              partition ->
                  StatsSetupConst.getColumnsHavingStats(partition.getParameters())
                      .equals(List.of("a")));
    }
  }

  private Partition analyzed(String value, StorageDescriptor storage) {
    Map<String, String> parameters =
        new HashMap<>(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, "true"));
    StatsSetupConst.setColumnStatsState(parameters, List.of("a", "b"));
    return new Partition(
        Arrays.asList(value), hive().database(), "many", 0, 0, storage.deepCopy(), parameters);
  }
}
