package io.tulip.it.compact;

import static io.tulip.core.testing.Values.row;
import static io.tulip.it.data.NumberFiles.compact;
import static io.tulip.it.data.NumberFiles.names;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopInput;
import io.tulip.hadoop.Locations;
import io.tulip.inputformat.mapreduce.TulipInputFormat;
import io.tulip.it.data.DirectoryTable;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import io.tulip.it.data.TulipFiles;
import io.tulip.tables.swap.Receipts;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;

/** What compaction keeps at each of its steps, on any file system. */
abstract class SwapContract {
  static final List<Integer> ALL = List.of(1, 2, 3);

  private static final Configuration CONF = new Configuration();

  abstract String root();

  /** Makes a file older than one that is written now, by the clock of its file system. */
  void age(Path file) throws Exception {
    file.getFileSystem(CONF).setTimes(file, 5_000, -1);
  }

  @Test
  void killedAtAnyStepItLeavesEachRowOnceAlsoInACopyAndTheNextRunEndsIt() throws Exception {
    int step = 0;
    for (Place killed; Steps.kill(NumberFiles::compact, killed = filled(), step); step++) {
      Place whole = NumberFiles.copy(killed, newDirectory(), true);
      Place visible = NumberFiles.copy(killed, newDirectory(), false);
      for (Place directory : List.of(killed, whole, visible)) {
        assertThat(NumberFiles.in(directory)).as("step %d", step).isEqualTo(ALL);
        assertThat(readSplits(splitsOf(directory))).as("step %d", step).isEqualTo(ALL);
        compact(directory);
        assertMerged(directory);
        assertThat(Receipts.namesHeldIn(directory)).as("step %d", step).contains("000000_0");
      }
    }
    assertThat(step).isGreaterThan(10);
  }

  /** As Spark reads a path: it lists at one time, and opens each file at any later one. */
  @Test
  void aReaderThatListsForItselfGetsEachRowOnceOrTheWayOut() throws Exception {
    Place directory = filled();
    List<Set<Place>> listings = new ArrayList<>();
    List<Snapshot> times = new ArrayList<>();
    Set<Place> everListed = new HashSet<>();
    Steps.Hook observe =
        step -> {
          listings.add(Set.copyOf(directory.list().stream().filter(f -> !f.isHidden()).toList()));
          everListed.addAll(listings.get(listings.size() - 1));
          times.add(Snapshot.of(everListed));
        };
    observe.before(Steps.watch(NumberFiles::compact, directory, observe));

    int failures = 0;
    for (int listed = 0; listed < listings.size(); listed++) {
      List<Integer> rows = new ArrayList<>();
      boolean canSucceed = true;
      for (Place file : listings.get(listed)) {
        Set<List<Integer>> readings = new HashSet<>();
        times.subList(listed, times.size()).forEach(time -> time.addReading(file, readings));
        assertThat(readings).as("%s from step %d on", file, listed).hasSizeLessThan(2);
        readings.forEach(rows::addAll);
        canSucceed &= !readings.isEmpty();
      }
      if (canSucceed) {
        assertThat(rows).as("listed at step %d", listed).containsExactlyInAnyOrderElementsOf(ALL);
      } else {
        failures++;
      }
    }
    assertThat(failures).isBetween(1, listings.size() - 2);
  }

  @Test
  void anotherCompactionAtAnyStepLeavesEachRowOnce() throws Exception {
    for (int step = 0; ; step++) {
      Place directory = filled();
      Steps.Event other =
          () -> {
            compact(directory);
            assertThat(NumberFiles.in(directory)).isEqualTo(ALL);
          };
      if (!Steps.interrupt(NumberFiles::compact, directory, step, other)) {
        return;
      }
      assertMerged(directory);
    }
  }

  @Test
  void aDeletionThatIsKilledAtAnyStepLosesNoOtherRowAndTheNextRunLeavesNoCopy() throws Exception {
    int step = 0;
    for (Place killed; Steps.kill(SwapContract::deleteTwo, killed = merged(), step); step++) {
      assertThat(NumberFiles.in(killed)).as("step %d", step).isIn(ALL, List.of(1, 3));
      deleteTwo(killed);
      assertTwoIsGone(killed);
    }
    assertThat(step).isGreaterThan(8);
  }

  @Test
  void aPurgeThatIsKilledAtAnyStepLosesNoRowAndTheNextRunLeavesNoCopy() throws Exception {
    History before = History.parse("t #0000000a v1 {1: n int, 2: mail string}");
    History after = Evolution.LOSSY.apply(before, LoggingSchema.parse("t { n int }"));
    Steps.Run purge = directory -> DirectoryTable.purge(directory, after);
    Place original = newDirectory();
    try (var out = original.child("000000_0").create()) {
      out.write(TulipFiles.of(before.toString(), row(1, "ada@x"), row(2, null), row(3, "bo@x")));
    }
    assertThat(allBytes(original)).contains("ada@x", "bo@x");

    int step = 0;
    for (Place killed;
        Steps.kill(purge, killed = NumberFiles.copy(original, newDirectory(), true), step);
        step++) {
      assertThat(NumberFiles.in(killed)).as("step %d", step).isEqualTo(ALL);
      purge.in(killed);
      assertThat(NumberFiles.in(killed)).as("step %d", step).isEqualTo(ALL);
      assertThat(allBytes(killed)).as("step %d", step).doesNotContain("ada@x", "bo@x");
    }
    assertThat(step).isGreaterThan(8);
  }

  /** Of hidden files too. */
  private static String allBytes(Place directory) throws IOException {
    var bytes = new StringBuilder();
    for (Place file : directory.list()) {
      try (var in = file.read()) {
        bytes.append(new String(in.readAllBytes(), ISO_8859_1));
      }
    }
    return bytes.toString();
  }

  static void deleteTwo(Place directory) throws IOException {
    DirectoryTable.delete(directory, "n = 2");
  }

  /** From hidden files too. */
  static void assertTwoIsGone(Place directory) throws IOException {
    List<Integer> everywhere = new ArrayList<>();
    for (Place file : directory.list()) {
      if (file.name().contains(".tulip")
          && !file.name().matches(".*(receipt|manifest|verdict).*")) {
        everywhere.addAll(NumberFiles.read(file.openInput()));
      }
    }
    assertThat(everywhere).doesNotContain(2);
    assertThat(NumberFiles.in(directory)).containsExactly(1, 3);
  }

  Place merged() throws IOException {
    Place directory = filled();
    NumberFiles.compact(directory);
    return directory;
  }

  @Test
  void anOverwriteAtAnyStepBringsNoOldRowBack() throws Exception {
    for (int step = 0; ; step++) {
      Place directory = filled();
      Steps.Event overwrite =
          () -> {
            for (Place file : directory.list()) {
              if (!file.isHidden()) {
                file.delete();
              }
            }
            // The same name and row as an input's.
            NumberFiles.write(directory.child("000000_0"), 1);
          };
      if (!Steps.interrupt(NumberFiles::compact, directory, step, overwrite)) {
        return;
      }
      assertThat(NumberFiles.in(directory)).as("step %d", step).containsExactly(1);
    }
  }

  @Test
  void anInsertThatTakesTheNameOfADeletedInputIsKept() throws Exception {
    Place directory = filled();
    for (int step = 0; directory.child("000000_0").exists(); step++) {
      directory = filled();
      Steps.kill(NumberFiles::compact, directory, step);
    }
    Place inserted = NumberFiles.copy(directory, newDirectory(), false);
    // In place, even the same bytes are told apart; in a copy, only others.
    NumberFiles.write(directory.child("000000_0"), 1);
    NumberFiles.write(inserted.child("000000_0"), 4);

    for (int run = 0; run < 2; run++) {
      assertThat(NumberFiles.in(directory)).containsExactly(1, 1, 2, 3);
      assertThat(NumberFiles.in(inserted)).containsExactly(1, 2, 3, 4);
      compact(directory);
      compact(inserted);
    }
  }

  @Test
  void aSplitDoesNotReadANewFileOfTheListedName() throws Exception {
    Place directory = filled();
    Path file = new Path(directory.child("000000_0").toString());
    age(file);
    List<InputSplit> splits = splitsOf(directory);
    JobConf job = new JobConf(CONF);
    job.set("mapreduce.input.fileinputformat.inputdir", file.toString());
    var hive = new io.tulip.inputformat.TulipInputFormat();
    var hiveSplit = hive.getSplits(job, 1)[0];

    NumberFiles.write(directory.child("000000_0"), 4);

    assertThatThrownBy(() -> readSplits(splits)).hasMessageContaining("replaced after it was");
    assertThatThrownBy(() -> hive.getRecordReader(hiveSplit, job, null))
        .hasMessageContaining("replaced after it was");
    // Hive's fetch would take Hadoop's own failure for a sample of no rows.
    compact(directory);
    assertThatThrownBy(() -> hive.getSplits(job, 1))
        .hasMessageContaining("Run the query again")
        .hasNoCause();
  }

  @Test
  void aFileThatIsReplacedIsWholeAtEveryStep() throws Exception {
    Place directory = newDirectory();
    NumberFiles.write(directory.child("a"), 1);
    Place other = newDirectory().child("b");
    NumberFiles.write(other, 2);
    Steps.Run replace =
        watched -> {
          try (Draft draft = new Draft(watched.child("a"));
              var in = other.read()) {
            in.transferTo(draft.out());
            draft.publish();
          }
        };

    Steps.watch(replace, directory, step -> assertThat(NumberFiles.in(directory)).hasSize(1));

    assertThat(NumberFiles.in(directory)).containsExactly(2);
    assertThat(names(directory)).containsExactly("a");
  }

  Place filled() throws IOException {
    return NumberFiles.fill(newDirectory());
  }

  static void assertMerged(Place directory) throws IOException {
    assertThat(NumberFiles.in(directory)).isEqualTo(ALL);
    assertThat(names(directory))
        .filteredOn(name -> !name.endsWith(".verdict"))
        .satisfiesExactly(
            receipt -> assertThat(receipt).endsWith(".receipt"),
            merged -> assertThat(merged).startsWith("000000_0_compact-"));
  }

  Place newDirectory() throws IOException {
    return Locations.place(root()).child(UUID.randomUUID().toString());
  }

  private static Job job() throws IOException {
    Job job = Job.getInstance(CONF);
    TulipInputFormat.setHistory(job, History.parse(NumberFiles.HISTORY));
    return job;
  }

  private static List<InputSplit> splitsOf(Place directory) throws IOException {
    Job job = job();
    TulipInputFormat.addInputPath(job, new Path(directory.toString()));
    return new TulipInputFormat().getSplits(job);
  }

  private static List<Integer> readSplits(List<InputSplit> splits) throws Exception {
    var task = new TaskAttemptContextImpl(job().getConfiguration(), new TaskAttemptID());
    List<Integer> numbers = new ArrayList<>();
    for (InputSplit split : splits) {
      try (var reader = new TulipInputFormat().createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          BytesWritable row = reader.getCurrentValue();
          numbers.add(NumberFiles.decode(row.getBytes(), row.getLength()));
        }
      }
    }
    return numbers.stream().sorted().toList();
  }

  /** The rows of the files that could be read at one time. */
  private record Snapshot(Map<Place, List<Integer>> rows) {
    static Snapshot of(Set<Place> files) throws IOException {
      var rows = new HashMap<Place, List<Integer>>();
      for (Place file : files) {
        try {
          rows.put(file, NumberFiles.read(HadoopInput.open(new Path(file.toString()), CONF)));
        } catch (FileNotFoundException | TulipException e) {
          assertThat(e).hasMessageContaining("`tulip compact`").hasMessageContaining("again");
        }
      }
      return new Snapshot(rows);
    }

    void addReading(Place file, Set<List<Integer>> readings) {
      if (rows.containsKey(file)) {
        readings.add(rows.get(file));
      }
    }
  }
}
