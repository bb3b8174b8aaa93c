package io.tulip.it.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.storage.Place;
import io.tulip.ingest.records.InputFile;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import io.tulip.tables.load.Ingestion;
import io.tulip.tables.load.Partitioning;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line lands once, whatever happens at any step of a run. */
class LedgerIT {
  @TempDir Path root;

  private DirectoryCatalog table;
  private Path log;

  @Test
  void aRunThatWasKilledAtAnyStepIsFinishedByTheNextAlthoughTheLogHasGrown() throws IOException {
    int step = 0;
    for (; Steps.kill(this::ingest, startWith(1, 2).directory, step); step++) {
      append(5);
      table.ingest(log);

      assertThat(numbers()).as("step %d", step).containsExactly(1, 2, 3, 4, 5);
    }
    assertThat(step).isGreaterThan(10);
  }

  @Test
  void rowsThatWereErasedAfterAKillDoNotComeBack() throws IOException {
    for (int step = 0; Steps.kill(this::ingest, startWith(1, 2).directory, step); step++) {
      List<Integer> erased = numbers();
      for (Place file : LiveFiles.under(table.directory)) {
        file.delete();
      }
      table.ingest(log);

      assertThat(Stream.concat(erased.stream(), numbers().stream()))
          .as("step %d", step)
          .containsExactlyInAnyOrder(1, 2, 3, 4);
    }
  }

  /** The other run sees enough more of a new log to file it under another key. */
  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false"})
  void aRunThatSeesMoreOfTheLogMayComeAtAnyStep(boolean isNewLog, boolean compacts)
      throws IOException {
    Steps.Event other =
        () -> {
          append(5, 6);
          table.ingest(log);
          if (compacts) {
            NumberFiles.compact(table.directory);
          }
        };
    for (int step = 0; ; step++) {
      startWith(1, 2);
      if (isNewLog) {
        Files.delete(log);
        append(3, 4);
      }
      if (!Steps.interrupt(this::ingest, table.directory, step, other)) {
        return;
      }

      assertThat(numbers()).as("step %d", step).containsExactly(1, 2, 3, 4, 5, 6);
      try (Stream<Path> files = Files.walk(root)) {
        assertThat(files).noneMatch(file -> file.toString().endsWith(".waiting"));
      }
    }
  }

  @Test
  void aRunAtAnyStepOfACompactionAddsNothingAgain() throws IOException {
    for (int step = 0; ; step++) {
      startWith(1, 2).ingest(log);
      if (!Steps.kill(NumberFiles::compact, table.directory, step)) {
        return;
      }
      table.ingest(log);

      assertThat(numbers()).as("step %d", step).containsExactly(1, 2, 3, 4);
    }
  }

  @Test
  void anOverwriteThatWasKilledAtAnyStepNeverShowsOldAndNewRowsTogether() throws IOException {
    Path backfill = Files.writeString(root.resolve("backfill.json"), line(12) + line(14));
    Steps.Run overwrite = seen -> table.ingest(seen, Ingestion.Mode.OVERWRITE, backfill);
    for (int step = 0; Steps.kill(overwrite, startWith(1, 2).directory, step); step++) {
      assertThat(numbers()).as("step %d", step).isIn(List.of(1, 2), List.of(1), List.of(1, 12, 14));

      overwrite.in(table.directory);

      assertThat(numbers()).as("step %d", step).containsExactly(1, 12, 14);
    }
  }

  @Test
  void theFilesOfARunThatNeverCommittedGoAfterADay() throws IOException {
    for (int step = 0; Steps.kill(this::ingest, startWith(1, 2).directory, step); step++) {
      for (Place list : table.directory.child("_tulip").child("ingest").child("runs").list()) {
        Files.setLastModifiedTime(Path.of(list.toString()), FileTime.fromMillis(0));
      }
      table.ingest(log);

      assertThat(numbers()).containsExactly(1, 2, 3, 4);
      try (Stream<Path> files = Files.walk(Path.of(table.directory.toString()))) {
        assertThat(files)
            .as("step %d", step)
            .noneMatch(file -> file.toString().endsWith(".waiting"));
      }
    }
  }

  @Test
  void logsThatMerelyBeginAlikeLoseNothing() throws IOException {
    startWith(1, 2);
    Path other = Files.writeString(log.resolveSibling("other.json"), line(1) + line(2) + line(7));

    table.ingest(other);
    table.ingest(log);
    assertThat(numbers()).containsExactly(1, 1, 2, 2, 3, 4, 7);

    // It is rotated when it has only its first line, with which the next one starts too.
    startWith(1);
    Path rotated = Files.move(log, log.resolveSibling("app.json.1"));
    append(1, 9);
    table.ingest(log, rotated);
    table.ingest(log, rotated);
    assertThat(numbers()).containsExactly(1, 1, 3, 4, 9);
  }

  @Test
  void aLogThatIsRewrittenDuringARunAddsNothing() throws IOException {
    startWith(1, 2);
    AtomicInteger opened = new AtomicInteger();
    var changing =
        new InputFile(
            "in.json",
            1,
            () ->
                new ByteArrayInputStream(
                    line(opened.incrementAndGet() < 3 ? 6 : 8).getBytes(UTF_8)));

    assertThatThrownBy(() -> table.ingest(table.directory, Ingestion.Mode.ONCE, List.of(changing)))
        .hasMessageContaining("rotated or rewritten during the run");
    assertThat(numbers()).containsExactly(1, 2);
  }

  /** A new table that has loaded these numbers, from a log that has gained 3 and 4 since. */
  private DirectoryCatalog startWith(int... loaded) throws IOException {
    Path home = Files.createTempDirectory(root, "run");
    table = new DirectoryCatalog(home.resolve("t"));
    table.partitioning = new Partitioning(Map.of(), Map.of("p", "odd"));
    log = home.resolve("app.json");
    append(loaded);
    table.ingest(log);
    append(3, 4);
    return table;
  }

  private void ingest(Place seen) throws IOException {
    table.ingest(seen, Ingestion.Mode.ONCE, log);
  }

  private void append(int... numbers) throws IOException {
    for (int number : numbers) {
      Files.writeString(log, line(number), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
  }

  private static String line(int number) {
    return "{\"n\":%d,\"odd\":%d}\n".formatted(number, number % 2);
  }

  private List<Integer> numbers() throws IOException {
    return table.rows().stream().map(row -> ((Long) row.get("n")).intValue()).sorted().toList();
  }
}
