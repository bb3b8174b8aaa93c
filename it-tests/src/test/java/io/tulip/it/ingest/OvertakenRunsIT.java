package io.tulip.it.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.tables.load.Partitioning;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Something happens to a table between a run's look at it and its commit. */
class OvertakenRunsIT {
  @TempDir Path directory;
  private int inputs;

  @Test
  void aNumberThatArrivesMeanwhileIsNotHiddenByARetype() throws IOException {
    var table = new DirectoryCatalog(directory.resolve("t"));
    table.ingest(input("{'n':1}"));
    table.afterConverting = () -> table.ingest(input("{'n':9007199254740993}"));

    table.ingest(input("{'n':0.5}"));

    assertThat(table.rows())
        .extracting(row -> new BigDecimal(row.get("n").toString()).stripTrailingZeros().toString())
        .containsExactlyInAnyOrder("1", "9007199254740993", "0.5");
  }

  @Test
  void rowsForAPartitionThatIsDroppedMeanwhileLandOnce() throws IOException {
    var table = new DirectoryCatalog(directory.resolve("t"));
    table.partitioning = new Partitioning(Map.of("p", "a"), Map.of());
    table.ingest(input("{'n':1}"));
    table.atCommit =
        () -> {
          table.directory.child("p=a").deleteWhole();
          // A real catalog would give it a new time of creation, which the copy of its epoch lacks.
          table.directory.child("_tulip").child("ingest").child("partitions").deleteWhole();
          return null;
        };
    Path log = input("{'n':2,'more':true}");

    table.ingest(log);
    table.ingest(log);

    assertThat(table.rows()).extracting(row -> row.get("n")).containsExactly(2L);
  }

  private Path input(String record) throws IOException {
    return Files.writeString(
        directory.resolve(inputs++ + ".json"), record.replace('\'', '"') + "\n");
  }
}
