package io.tulip.it.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.hadoop.Locations;
import io.tulip.tables.load.Ingestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ledger's commits on a real HDFS. */
class HdfsLedgerIT {
  private static final int LINES = 12;

  @Test
  void runsThatRaceOnAGrowingLogLoadEachLineOnceAndAnOverwriteReplacesThem(@TempDir Path local)
      throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try (MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(new Configuration(), local.resolve("hdfs").toFile()).build()) {
      var table = new DirectoryCatalog(Locations.place(cluster.getURI() + "/t"));
      Path log = Files.writeString(local.resolve("app.json"), line(0));
      table.ingest(log);
      List<Callable<List<String>>> runs = new ArrayList<>();
      for (int n = 1; n < LINES; n++) {
        String line = line(n);
        runs.add(() -> table.ingest(Files.writeString(log, line, StandardOpenOption.APPEND)));
      }

      for (Future<List<String>> run : threads.invokeAll(runs)) {
        run.get();
      }
      assertThat(table.rows())
          .extracting(row -> row.get("n"))
          .hasSize(LINES)
          .doesNotHaveDuplicates();

      table.ingest(table.directory, Ingestion.Mode.OVERWRITE, Files.writeString(log, line(-1)));
      assertThat(table.rows()).hasToString("[{n=-1}]");
    } finally {
      threads.shutdown();
    }
  }

  private static String line(int number) {
    return "{\"n\":" + number + "}\n";
  }
}
