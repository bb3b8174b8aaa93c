package io.tulip.it.compact;

import static io.tulip.it.data.NumberFiles.compact;
import static io.tulip.it.data.NumberFiles.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.cli.Tulip;
import io.tulip.core.compact.LiveFiles;
import io.tulip.core.storage.Place;
import io.tulip.ingest.work.Progress;
import io.tulip.it.data.DirectoryTable;
import io.tulip.it.data.JavaProcess;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import io.tulip.it.data.TulipProcess;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.sort.SortOrder;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalSwapIT extends SwapContract {
  @TempDir Path root;

  @Override
  String root() {
    return root.toString();
  }

  @Test
  void aSortOfALoneFileThatIsKilledOrOvertakenAtAnyStepLeavesEachRowOnce() throws Exception {
    var options = new Compaction.Options(1 << 20, true, SortOrder.parse("n"), 0);
    Steps.Run sort =
        place ->
            new Compaction(
                    options, new Swapper(Duration.ZERO, Crew.ALONE, Progress.HIDDEN, line -> {}))
                .run(place);
    int step = 0;
    for (Place killed; Steps.kill(sort, killed = merged(), step); step++) {
      assertThat(NumberFiles.in(killed)).as("step %d", step).isEqualTo(ALL);
      sort.in(killed);
      assertMerged(killed);

      Place raced = merged();
      Steps.interrupt(sort, raced, step, () -> sort.in(raced));
      assertMerged(raced);
    }
    assertThat(step).isGreaterThan(5);
  }

  @Test
  void aDeletionAndAnyOtherRunAtAnyStepOfEitherBothCount() throws Exception {
    Steps.Run deletion = SwapContract::deleteTwo;
    for (int step = 0; step < 20; step++) {
      Place compacted = filled();
      Place deleted = filled();
      Place twice = merged();
      if (Steps.interrupt(NumberFiles::compact, compacted, step, () -> deletion.in(compacted))) {
        assertTwoIsGone(compacted);
      }
      Steps.interrupt(deletion, deleted, step, () -> compact(deleted));
      assertTwoIsGone(deleted);
      if (Steps.interrupt(deletion, twice, step, () -> DirectoryTable.delete(twice, "n = 3"))) {
        assertThat(NumberFiles.in(twice)).as("step %d", step).containsExactly(1);
      }

      Place afterKill = filled();
      Steps.kill(NumberFiles::compact, afterKill, step);
      deletion.in(afterKill);
      assertTwoIsGone(afterKill);
    }
  }

  @Test
  void aDeletionKeepsModesAndBucketsAndFailsWhileARepairedFileHasItsOriginal() throws Exception {
    Place directory = filled();
    directory.child("000000_0_copy_1").setMode("rw-rw-r--");
    directory.child("000000_0_copy_2").setMode("r--r-----");
    NumberFiles.write(directory.child(".000000_0.5.damaged"), 2);

    assertThatThrownBy(() -> DirectoryTable.delete(directory, "n > 1"))
        .hasMessageContaining(".000000_0.5.damaged");

    List<String> modes = new ArrayList<>();
    for (Place file : LiveFiles.under(directory)) {
      if (file.name().startsWith("000000_0_erased-")) {
        modes.add(file.access().mode());
      }
    }
    assertThat(modes).containsExactlyInAnyOrder("rw-rw-r--", "r--r-----");
    assertThat(NumberFiles.in(directory)).containsExactly(1);
  }

  @Test
  void anotherCompactionThatIsKilledAtAnyOfItsStepsLeavesEachRowOnce() throws Exception {
    int steps = Steps.watch(NumberFiles::compact, filled(), step -> {});
    for (int first = 0; first < steps; first++) {
      for (int second = 0; second < steps; second++) {
        Place directory = filled();
        int killedAt = second;
        Steps.interrupt(
            NumberFiles::compact,
            directory,
            first,
            () -> Steps.kill(NumberFiles::compact, directory, killedAt));

        assertThat(NumberFiles.in(directory)).as("steps %d, %d", first, second).isEqualTo(ALL);
        compact(directory);
        assertThat(NumberFiles.in(directory)).as("steps %d, %d", first, second).isEqualTo(ALL);
        assertThat(directory.list()).filteredOn(file -> !file.isHidden()).hasSize(1);
      }
    }
  }

  @Test
  void afterKillNineThreeProcessesAtOnceAllSucceedBesideAReader() throws Exception {
    Place directory = filled();
    Process killed = start(directory);
    try {
      while (killed.isAlive() && names(directory).stream().noneMatch(n -> n.startsWith("pend"))) {
        Thread.sleep(1);
      }
    } finally {
      killed.destroyForcibly().waitFor();
    }
    assertThat(names(directory)).anyMatch(name -> name.startsWith("manifest-"));
    List<Object> cat = new ArrayList<>(List.of("cat"));
    directory.list().stream().filter(file -> !file.isHidden()).forEach(cat::add);
    assertThat(TulipProcess.run(cat.toArray()).expect(0).lines()).hasSize(ALL.size());

    List<Process> runs = List.of(start(directory), start(directory), start(directory));
    while (runs.stream().anyMatch(Process::isAlive)) {
      try {
        assertThat(NumberFiles.in(directory)).isEqualTo(ALL);
      } catch (FileNotFoundException e) {
        assertThat(e).hasMessageContaining("read the directory again");
      }
      Thread.sleep(1);
    }

    for (Process run : runs) {
      TulipProcess.of(run).expect(0);
    }
    assertMerged(directory);
  }

  @Test
  void aDeletionFailsForWhatKilledWritersLeftOnlyIfItMayHaveTheRows() throws Exception {
    Place directory = filled();
    NumberFiles.write(directory.child(".ingest-a.tulip.waiting"), 7);
    NumberFiles.write(directory.child(".web-1.tulip.journal"), 2);
    assertThat(DirectoryTable.delete(directory, "n = 2")).isOne();

    assertThatThrownBy(() -> DirectoryTable.delete(directory, "n = 7"))
        .hasMessageContaining(".ingest-a.tulip.waiting");
    Files.setLastModifiedTime(
        Path.of(directory.child(".web-1.tulip.journal").toString()), FileTime.fromMillis(0));
    assertThatThrownBy(() -> DirectoryTable.delete(directory, "n = 2"))
        .hasMessageContainingAll(
            "the table itself is done", ".web-1.tulip.journal", "let a logger recover");
  }

  private static Process start(Place directory) throws IOException {
    return JavaProcess.of(Tulip.class, "compact", directory).redirectErrorStream(true).start();
  }
}
