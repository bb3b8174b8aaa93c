package io.tulip.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.cli.Tulip;
import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.hadoop.Locations;
import io.tulip.it.data.JavaProcess;
import io.tulip.it.data.TulipProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Eight processes apply a schema to one repository at once. */
class RacingCommitsIT {
  private static final int PROCESSES = 8;

  @TempDir Path directory;

  @Test
  void onALocalDisk() throws Exception {
    raceToAddAField(directory.resolve("different").toString());

    String same = directory.resolve("same").toString();
    assertThat(race(same, i -> "t { a int }"))
        .allMatch(outcome -> outcome.status() == 0)
        .filteredOn(outcome -> outcome.output().startsWith("Committed"))
        .hasSize(1);
    assertThat(Locations.repository(same).newest("t").version()).isEqualTo(1);
  }

  @Test
  void onHdfs() throws Exception {
    Configuration conf = new Configuration();
    try (MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, directory.resolve("hdfs").toFile()).build()) {
      raceToAddAField("hdfs://127.0.0.1:" + hdfs.getNameNodePort() + "/schemas");
    }
  }

  /** Whoever is told of a commit has that version, and whoever has none is told so. */
  private void raceToAddAField(String location) throws Exception {
    Repository repository = Locations.repository(location);
    repository.apply(LoggingSchema.parse("t { a int }"), Evolution.LOSSY);

    List<TulipProcess> outcomes = race(location, i -> "t { a int, f" + i + " int }");

    History newest = repository.newest("t");
    Map<String, Field> fields =
        newest.fields().fields().stream().collect(Collectors.toMap(Field::name, field -> field));
    for (int i = 0; i < PROCESSES; i++) {
      Field field = fields.get("f" + i);
      TulipProcess outcome = outcomes.get(i);
      assertThat(outcome.status()).as(outcome.output()).isEqualTo(field == null ? 1 : 0);
      assertThat(outcome.output())
          .contains(field == null ? "another process committed" : "Committed t v" + field.since());
      if (field != null && field.isRetired()) {
        assertThat(outcomes).anyMatch(later -> later.output().contains("drop " + field.name()));
      }
    }
    assertThat(newest.version()).isEqualTo(fields.size()).isGreaterThan(1);
  }

  private List<TulipProcess> race(String location, IntFunction<String> schemas) throws Exception {
    List<Process> processes = new ArrayList<>();
    for (int i = 0; i < PROCESSES; i++) {
      Path schema = Files.writeString(directory.resolve(i + ".schema"), schemas.apply(i));
      processes.add(
          JavaProcess.of(Tulip.class, "schema", "apply", schema, "--repo", location)
              .redirectErrorStream(true)
              .start());
    }
    List<TulipProcess> outcomes = new ArrayList<>();
    for (Process process : processes) {
      outcomes.add(TulipProcess.of(process));
    }
    return outcomes;
  }
}
