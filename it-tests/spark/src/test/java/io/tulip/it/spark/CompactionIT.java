package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Spark's reads beside {@code tulip compact}, which runs once for all of these. */
class CompactionIT {
  private static final String HISTORY = "t v1 {1: n int}";

  private static final Path ROOT = TestSpark.newDirectory();
  private static final Path SOURCE = ROOT.resolve("source");
  private static final Path BUCKETED = ROOT.resolve("bucketed");
  private static final Path ANNOUNCED = TestSpark.newDirectory();
  private static final Path RESUMED = TestSpark.newDirectory();

  private static Dataset<Row> listedBefore;

  @BeforeAll
  static void compact() throws Exception {
    Table.write(SOURCE, HISTORY, "SELECT 1 AS n");
    stream(RESUMED);
    Table.write(SOURCE, HISTORY, "SELECT 2 AS n");
    listedBefore = read(SOURCE);
    for (int run = 0; run < 2; run++) {
      Route.SERDE
          .sql("SELECT int(id) AS n FROM range(0, 10, 1, 1)")
          .write()
          .format("tulip")
          .bucketBy(2, "n")
          .option("path", BUCKETED.toString())
          .mode("append")
          .saveAsTable("compacted_buckets");
    }

    var command = new FutureTask<>(() -> Command.run("compact", ROOT));
    new Thread(command).start();
    while (!command.isDone() && named(SOURCE, "pending-").isEmpty()) {
      Thread.sleep(1);
    }
    copy(SOURCE, "", ANNOUNCED);
    command.get();
  }

  @Test
  void aRunThatWasKilledBeforeItsCommitHarmsNoReader() throws IOException {
    assertThat(named(ANNOUNCED, "")).hasSize(4);

    assertThat(TestSpark.rows(read(ANNOUNCED))).containsExactly("1", "2");
    tableOf(ANNOUNCED).shows("TABLE %s", "1", "2");
  }

  @Test
  void oneThatWasKilledAfterItLeavesTablesRightAndFailsAReadByPath() throws IOException {
    Table table = tableOf(ANNOUNCED);
    Files.delete(named(table.location(), "pending-").get(0));
    copy(SOURCE, "compact-", table.location());

    table.shows("TABLE %s", "1", "2");
    assertThatThrownBy(() -> TestSpark.rows(read(table.location())))
        .hasStackTraceContaining("first run `tulip compact` on it");
  }

  @Test
  void aListingFromBeforeFails() {
    assertThatThrownBy(() -> TestSpark.rows(listedBefore))
        .hasStackTraceContaining("read the directory again");
  }

  @Test
  void aStreamThatHadAnInputFailsAndAFreshOneGetsEachRowOnce() throws Exception {
    assertThatThrownBy(() -> stream(RESUMED)).hasStackTraceContaining("a new checkpoint");
    assertThat(TestSpark.rows(read(RESUMED.resolve("output")))).containsExactly("1");

    // An older file comes first, so that the merged one is not in the first batch.
    Table.write(SOURCE, HISTORY, "SELECT 3 AS n");
    Path older = named(SOURCE, "part-").get(0);
    Files.setLastModifiedTime(older, Files.getLastModifiedTime(RESUMED));
    Path fresh = TestSpark.newDirectory();
    stream(fresh);
    assertThat(TestSpark.rows(read(fresh.resolve("output")))).containsExactly("1", "2", "3");
  }

  @Test
  void sparksBucketsAreKept() throws IOException {
    Route.SERDE.sql("REFRESH TABLE compacted_buckets");

    assertThat(Table.files(BUCKETED)).hasSize(2);
    Dataset<Row> groups = Route.SERDE.sql("SELECT count(*) FROM compacted_buckets GROUP BY n");
    assertThat(TestSpark.plan(groups)).contains("Bucketed: true");
    assertThat(TestSpark.rows(groups)).hasSize(10).containsOnly("2");
  }

  private static Table tableOf(Path files) throws IOException {
    Table table = Table.withHistory(HISTORY);
    copy(files, "", table.location());
    return table;
  }

  private static Dataset<Row> read(Path directory) {
    return Route.SERDE.spark().read().format("tulip").load(directory.toString());
  }

  private static void stream(Path home) throws Exception {
    Route.SERDE
        .spark()
        .readStream()
        .format("tulip")
        .schema("n int")
        .option("maxFilesPerTrigger", 1)
        .load(SOURCE.toString())
        .writeStream()
        .format("tulip")
        .option("checkpointLocation", home.resolve("checkpoint").toString())
        .trigger(Trigger.AvailableNow())
        .start(home.resolve("output").toString())
        .awaitTermination();
  }

  private static List<Path> named(Path directory, String prefix) throws IOException {
    try (var files = Files.newDirectoryStream(directory, prefix + "*.tulip")) {
      return StreamSupport.stream(files.spliterator(), false).toList();
    }
  }

  private static void copy(Path from, String prefix, Path to) throws IOException {
    for (Path file : named(from, prefix)) {
      Files.copy(file, to.resolve(file.getFileName()));
    }
  }
}
