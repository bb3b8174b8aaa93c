package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.s3.S3Proxy;
import io.tulip.spark.TableMaintenance;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spark, with its own S3A, on a real S3 server. */
@Tag("s3")
class S3IT {
  private static S3Proxy s3;
  private static SparkSession spark;
  private static String bucket;

  /** What a query asked of the server. */
  private record Cost(List<String> rows, int requests, long bytes) {}

  private record Race(Cost tulip, Cost parquet) {}

  @BeforeAll
  static void start() throws IOException {
    s3 = new S3Proxy();
    bucket = s3.createBucket();
    var builder = TestSpark.builder("local[2]").config("spark.sql.extensions", TestSpark.EXTENSION);
    s3.settings().forEach((name, value) -> builder.config("spark.hadoop." + name, value));
    spark = builder.getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void aTableIsWrittenEvolvedIngestedErasedAndCompacted() throws IOException {
    spark.sql(
        "CREATE TABLE hits (id bigint, ip string) PARTITIONED BY (ds string) STORED AS TULIP LOCATION '%s/hits'"
            .formatted(bucket));
    spark.sql("INSERT INTO hits VALUES (1, 'a', 'mon'), (2, 'b', 'mon')");
    spark.sql("ALTER TABLE hits RENAME COLUMN id TO n");
    spark
        .createDataset(List.of("{\"n\":3,\"ms\":7,\"day\":\"mon\"}"), Encoders.STRING())
        .write()
        .format("tulip-ingest")
        .option("table", "hits")
        .option("partitionFrom", "ds=day")
        .save();
    spark.sql("ALTER TABLE hits DROP COLUMN ip");
    // As Hive names a file, which only a conditional delete may remove.
    var file = new Path(spark.table("hits").inputFiles()[0]);
    assertThat(
            file.getFileSystem(spark.sparkContext().hadoopConfiguration())
                .rename(file, new Path(file.getParent(), "000000_0")))
        .isTrue();
    spark.sql("REFRESH TABLE hits");
    var maintenance = new TableMaintenance(spark, "hits");

    assertThat(maintenance.delete("n = 2", false)).isOne();
    maintenance.compact();

    assertThat(TestSpark.rows(spark.sql("SELECT n, ms, ds FROM hits")))
        .containsExactly("1|null|mon", "3|7|mon");
    assertThat(spark.table("hits").inputFiles()).singleElement().asString().contains("compact-");
  }

  @Test
  void aNarrowScanAndALookupFetchOnlyWhatTheyNeed() throws IOException {
    spark
        .range(0, 500_000, 1, 1)
        .selectExpr(
            "md5(string(id)) AS request_id",
            "sha(string(id)) AS session",
            "int(pmod(hash(id), 5000)) AS millis",
            "200 + 100 * int(pmod(hash(id, 1), 4)) AS status",
            "concat('/page/', pmod(hash(id, 2), 100000)) AS url")
        .createOrReplaceTempView("log");
    for (String format : List.of("tulip", "parquet")) {
      spark.sql(
          "CREATE TABLE in_%s STORED AS %<s LOCATION '%s/%1$s' AS TABLE log"
              .formatted(format, bucket));
    }

    for (String stream : List.of("analytics", "classic")) {
      spark.conf().set("fs.s3a.input.stream.type", stream);
      // Hadoop keeps its client, and with it the kind of stream and what that has cached.
      FileSystem.closeAll();
      Race scan = race(stream, "SELECT sum(millis * status) FROM %s");
      Race lookup = race(stream, "SELECT * FROM %s WHERE request_id = md5('345678')");

      assertThat(scan.tulip.requests).isLessThan(10);
      // The other stream reads megabytes ahead.
      if (stream.equals("classic")) {
        assertThat(scan.tulip.bytes).isLessThan(scan.parquet.bytes * 5 / 4);
      }
      assertThat(lookup.tulip.requests).isLessThan(30);
      assertThat(lookup.tulip.bytes).isLessThan(lookup.parquet.bytes / 4);
    }
  }

  private static Race race(String stream, String query) {
    Race race = new Race(costOf(query, "in_tulip"), costOf(query, "in_parquet"));
    System.out.printf("%s, %s: %s%n", stream, query, race);
    assertThat(race.tulip.rows).hasSize(1).isEqualTo(race.parquet.rows);
    return race;
  }

  private static Cost costOf(String query, String table) {
    s3.link.reset();
    List<String> rows = TestSpark.rows(spark.sql(query.formatted(table)));
    return new Cost(rows, s3.link.requests.get(), s3.link.bytesReceived.get());
  }
}
