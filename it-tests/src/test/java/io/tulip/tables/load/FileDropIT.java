package io.tulip.tables.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ingestion's last stage, beside other runs at each of its steps. */
class FileDropIT {
  @TempDir Path root;

  private int added;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoRunsOfTheSameInputsBothSucceedAndAddEachOnce(boolean compactsBetween) throws Exception {
    for (int step = 0; ; step++) {
      Place directory = newPlace();
      added = 0;
      Steps.Event other =
          () -> {
            ingest(directory);
            if (compactsBetween) {
              NumberFiles.compact(directory);
            }
          };
      if (!Steps.interrupt(this::ingest, directory, step, other)) {
        return;
      }

      assertThat(NumberFiles.in(directory)).as("step %d", step).containsExactly(1, 2);
      assertThat(added).as("step %d", step).isEqualTo(2);
      assertThat(NumberFiles.names(directory)).noneMatch(name -> name.endsWith(".draft"));
    }
  }

  @Test
  void aRunAtAnyStepOfACompactionOrInACopyOfItAddsNothingAgain() throws Exception {
    for (int step = 0; ; step++) {
      Place directory = newPlace();
      ingest(directory);
      if (!Steps.kill(NumberFiles::compact, directory, step)) {
        return;
      }

      for (Place each : List.of(NumberFiles.copy(directory, newPlace(), false), directory)) {
        ingest(each);
        assertThat(NumberFiles.in(each)).as("step %d", step).containsExactly(1, 2);
      }
    }
  }

  @Test
  void aRunThatWasKilledAtAnyStepIsFinishedByTheNext() throws Exception {
    Place directory;
    for (int step = 0; Steps.kill(this::ingest, directory = newPlace(), step); step++) {
      ingest(directory);

      assertThat(NumberFiles.in(directory)).as("step %d", step).containsExactly(1, 2);
      assertThat(NumberFiles.names(directory)).hasSize(2);
    }
  }

  private void ingest(Place directory) throws IOException {
    int count = new FileDrop(directory).add(List.of(staged(1), staged(2))).size();
    added += count;
  }

  private StagedFile staged(int number) throws IOException {
    Place file = newPlace();
    NumberFiles.write(file, number);
    return new StagedFile("input", "hash" + number, 1, Path.of(file.toString()));
  }

  private Place newPlace() throws IOException {
    return Locations.place(root.resolve(UUID.randomUUID().toString()).toString());
  }
}
