package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.extension.RegisterExtension;

/** The listener in an embedded metastore, as {@code tulip sql} has it. */
class ListenerIT extends ListenerContract {
  @RegisterExtension static final TestHive hive = new TestHive(MANAGED_TABLES);

  @Override
  TestHive hive() {
    return hive;
  }

  /** More than one batch by default; {@code -Dtulip.partitions=5000} makes it a test of scale. */
  @Test
  void everyPartitionForgetsTheStatisticsOfARetypedColumnAndKeepsTheRest() throws Exception {
    int count = Integer.getInteger("tulip.partitions", 310);
    hive.execute("CREATE TABLE many (a int, b int) PARTITIONED BY (p string) STORED AS TULIP");
    try (var metastore = new HiveMetaStoreClient(MetastoreConf.newMetastoreConf())) {
      StorageDescriptor storage = metastore.getTable("listenerit", "many").getSd();
      storage.unsetLocation();
      for (int first = 0; first < count; first += 100) {
        metastore.add_partitions(
            IntStream.range(first, Math.min(first + 100, count))
                .mapToObj(i -> analyzed("p" + i, storage))
                .toList());
      }

      hive.execute("ALTER TABLE many CHANGE b b string");

      assertThat(metastore.listPartitions("listenerit", "many", (short) -1))
          .hasSize(count)
          .allMatch(
              partition ->
                  StatsSetupConst.getColumnsHavingStats(partition.getParameters())
                      .equals(List.of("a")));
    }
  }

  private static Partition analyzed(String value, StorageDescriptor storage) {
    Map<String, String> parameters =
        new HashMap<>(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, "true"));
    StatsSetupConst.setColumnStatsState(parameters, List.of("a", "b"));
    return new Partition(
        Arrays.asList(value), "listenerit", "many", 0, 0, storage.deepCopy(), parameters);
  }
}
