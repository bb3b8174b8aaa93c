package io.tulip.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.example.WebServers.NewView;
import io.tulip.example.WebServers.OldView;
import io.tulip.logger.RowLogger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaToSparkIT {
  private static final int ROWS_PER_BURST = 2_000;

  @TempDir Path directory;
  private SparkSession spark;

  @Test
  void eachRowOfEachVersionLandsOnceThoughTheJobRestarts() throws Exception {
    try (Broker broker = new Broker(directory);
        SparkSession session = startSpark()) {
      spark = session;
      logFromBothReleases(broker, 0);
      runTheJobAtVersionOne(broker);
      // As if the job had died after writing its files, and before Spark noted that.
      Files.delete(directory.resolve("checkpoint/commits/0"));
      Files.deleteIfExists(directory.resolve("checkpoint/commits/.0.crc"));
      logFromBothReleases(broker, ROWS_PER_BURST);
      runTheJobAtVersionOne(broker);

      set("tulip.schema", WebServers.schema(2));
      assertThat(rows("SELECT count(*), count(DISTINCT id), min(id), max(id) FROM views"))
          .containsExactly("4000|4000|0|3999");
      assertThat(rows("SELECT user_name, city, count(*) FROM views GROUP BY 1, 2"))
          .containsExactlyInAnyOrder("ann|null|2000", "bo|Oslo|2000");
      set("tulip.schema.version", "all");
      assertThat(
              rows(
                  "SELECT tulip__meta.host, tulip__meta.version, count(tulip__meta.logged_at) FROM views GROUP BY 1, 2"))
          .containsExactlyInAnyOrder("web1|1|2000", "web2|2|2000");
    }
  }

  private static void logFromBothReleases(Broker broker, int firstId) throws IOException {
    try (RowLogger<OldView> web1 = WebServers.oldRelease(broker.address());
        RowLogger<NewView> web2 = WebServers.newRelease(broker.address())) {
      for (int id = firstId; id < firstId + ROWS_PER_BURST; id += 2) {
        web1.log(new OldView(id, "ann", 200));
        web2.log(new NewView(id + 1, "bo", 404, "Oslo"));
      }
    }
  }

  private void runTheJobAtVersionOne(Broker broker) throws Exception {
    Dataset<Row> records = Landing.topic(spark, broker.address(), WebServers.TOPIC).load();
    StreamingQuery job = Landing.rows(records, "views", WebServers.schema(1), at("checkpoint"));
    job.processAllAvailable();
    job.stop();
  }

  private void set(String property, Object value) {
    spark.sql("ALTER TABLE views SET TBLPROPERTIES ('%s' = '%s')".formatted(property, value));
  }

  private List<String> rows(String query) {
    return spark.sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  private SparkSession startSpark() {
    return SparkSession.builder()
        .master("local[2]")
        .enableHiveSupport()
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.warehouse.dir", at("warehouse"))
        .config("spark.hadoop.hive.exec.scratchdir", at("scratch"))
        .config("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:db;create=true")
        .getOrCreate();
  }

  private String at(String name) {
    return directory.resolve(name).toString();
  }
}
