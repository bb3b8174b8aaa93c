package io.tulip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.Limits;
import io.tulip.core.file.TulipFile;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.file.WriteOptions;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.work.Progress;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.sort.SortOrder;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compaction that sorts, upgrades and recompresses. */
class CompactRewriteTest {
  private static final String V1 =
      "t #0000000a v1 { 1: id int, 2: n int, 3: g struct<1: k string> }";
  private static final String V2 =
      "t #0000000a v2 { 1: id int, 2: n int until 2, 4: m string since 2 from 2, 3: g struct<1: k string> }";
  private static final Path FORMAT_1 =
      Path.of("../tulip-core/src/test/resources/io/tulip/core/golden/format-1");
  private static final Compaction.Options PLAIN = new Compaction.Options(1 << 20, true);
  private static final List<String> NOTHING = List.of("t: nothing to merge");

  private final Workbench bench;

  CompactRewriteTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @Test
  void theCommandSortsStablyAndMetaShowsHowTheFileIsWritten() throws IOException {
    bench.file("t/a", V1, "{'id':3,'g':{'k':'b'}}", "{'id':1,'g':{'k':'a'}}");
    bench.file("t/b", V1, "{'id':2,'g':{'k':'a'}}", "{'id':0}");

    bench.succeed("compact @t --sort-by g.k,n --level 9");

    assertThat(ids("t")).isEqualTo("0123");
    assertThat(bench.succeed("meta @t").out())
        .contains("Format 2; compression level 9; sorted by g.k, n\n");
    assertThat(bench.succeed("compact @t --sort-by G.K --level 3").err()).isEqualTo(NOTHING.get(0));
  }

  @Test
  void aSortKeepsRetiredAndUnknownFields() throws IOException {
    bench.file("t/a", V2, "{'id':1,'m':'3'}");
    try (TulipWriter out = writer("t/b", WriteOptions.DEFAULT)) {
      // Field 2 is 2, and field 9, which no history has, is 5.
      out.write(new byte[] {0x25, 4, 0x75, 10, 0}, 0, 5);
    }

    compact(sortedBy("m"));

    assertThat(bench.cat("@t --all --format sparse"))
        .containsExactly("{'n__2':2}", "{'id':1,'m':'3'}");
    assertThat(bench.succeed("meta @t").out()).containsPattern("#9 +unknown +1 ");
  }

  @Test
  void anOldPartitionIsSortedByTheNameAndTypeThatItsTableHasNow() throws IOException {
    bench.file("t/p=1/a", V1, "{'id':1,'n':10}", "{'id':2,'n':9}");
    compact(sortedBy("n"));
    assertThat(ids("t")).isEqualTo("21");

    bench.file("t/p=2/a", V2, "{'id':3}");
    compact(sortedBy("m"));

    assertThat(ids("t")).isEqualTo("123");
    assertThat(compact(sortedBy("m"))).isEqualTo(NOTHING);
  }

  @Test
  void aRetypeUnderTheSameNameCallsForANewSort() throws IOException {
    bench.file("t/a", V1, "{'id':1,'n':10}", "{'id':2,'n':9}");
    compact(sortedBy("n"));
    bench.write("t/_tulip/0000000a.v2.table", V2.replace(" m ", " n "));

    compact(sortedBy("n"));

    assertThat(ids("t")).isEqualTo("12");
  }

  @Test
  void aCopyOfATableIsNotGivenTheVersionsOfTheOriginal() throws IOException {
    bench.file("t/copy/a", V1, "{'id':1}");
    bench.file("t/original/a", V2, "{'id':2}");

    assertThat(compact(sortedBy("m"))).anyMatch(line -> line.startsWith("t/copy: some files lack"));

    assertThat(bench.succeed("meta @t/copy").out()).contains("#0000000a v1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--sort-by x | 1 | t: cannot sort: there is no column x; there are id, m, g",
        "--sort-by n | 1 | it has been renamed, so write m",
        "--sort-by id,g | 1 | cannot sort by g, which is struct",
        "--sort-by m @u | 1 | u: cannot sort: there is no column m",
        "--sort-by id, | 2 | --sort-by: 'id,' is not a list of fields",
        "--level 20 | 2 | --level must be from 1 to 19",
        "--level 0 | 2 | --level must be from 1 to 19"
      })
  void aBadOptionIsRefusedBeforeAnyWork(String options, int status, String message)
      throws IOException {
    bench.file("t/a", V1, "{'id':1}");
    bench.file("t/b", V2, "{'id':2}");
    bench.file("u/a", V1, "{'id':3}");

    Workbench.Outcome outcome = bench.pipe("", "compact @t " + options);

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.err()).contains(message);
    assertThat(bench.names("t")).containsExactly("a", "b");
  }

  @Test
  void aLoneFileKeepsItsOrderAtAHigherLevelButAMergeOfItClaimsNone() throws IOException {
    bench.file("t/a", V1, "{'id':2}", "{'id':1}");
    compact(sortedBy("id"));

    assertThat(compact(atLevel(19))).singleElement().asString().contains("rewrote 1 file");
    assertThat(options()).isEqualTo(WriteOptions.DEFAULT.withLevel(19).withSortedBy(List.of("id")));
    assertThat(compact(atLevel(19))).isEqualTo(NOTHING);

    bench.file("t/z", V1, "{'id':0}");
    compact(PLAIN);
    assertThat(options()).isEqualTo(WriteOptions.DEFAULT.withLevel(19));
  }

  @Test
  void filesThatShrinkAreMergedInTheSameRunSoThatTheNextDoesNothing() throws IOException {
    for (String name : List.of("t/a", "t/b")) {
      try (TulipWriter out = writer(name, WriteOptions.DEFAULT.withLevel(0))) {
        out.write(Map.of("g", Map.of("k", "x".repeat(1 << 20))));
      }
    }

    assertThat(compact(atLevel(3))).hasSize(2);
    assertThat(compact(atLevel(3))).isEqualTo(NOTHING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"n | g.k, N | n,g.k", "none | NONE | none", "none | '' | ''", "none | n | n"})
  void aMergedFileHasTheIndexesOfAllItsInputs(String one, String other, String merged)
      throws IOException {
    writer("t/a", WriteOptions.DEFAULT.withIndexColumns(one)).close();
    writer("t/b", WriteOptions.DEFAULT.withIndexColumns(other)).close();

    compact(PLAIN);

    assertThat(options().indexColumns()).isEqualTo(merged);
  }

  @ParameterizedTest
  @ValueSource(strings = {"events", "types", "encodings", "by-name"})
  void aLoneLargeFileOfFormatOneIsUpgraded(String name) throws IOException {
    bench.write("t/a", Files.readAllBytes(FORMAT_1.resolve(name + ".tulip")));
    List<String> rows = bench.cat("@t --all");
    var allAreLarge = new Compaction.Options(2, true);
    assertThat(bench.succeed("meta @t").out()).contains("Format 1\n");

    compact(allAreLarge);

    assertThat(bench.succeed("meta @t").out()).contains("Format 2; compression level 1\n");
    assertThat(bench.cat("@t --all")).isEqualTo(rows);
    assertThat(compact(allAreLarge)).isEqualTo(NOTHING);
  }

  @Test
  void bothFormatsAreReadAndMergedSideBySide() throws IOException {
    byte[] old = Files.readAllBytes(FORMAT_1.resolve("events.tulip"));
    bench.write("t/a", old);
    List<String> once = bench.cat("@t --format text");
    compact(PLAIN);
    bench.write("t/z", old);
    List<String> twice = new ArrayList<>(once);
    twice.addAll(once);
    assertThat(bench.succeed("meta @t").out()).contains("Format 1", "Format 2");
    assertThat(bench.cat("@t --format text")).isEqualTo(twice);

    assertThat(compact(PLAIN)).singleElement().asString().contains("merged 2 files");

    assertThat(bench.cat("@t --format text")).isEqualTo(twice);
    assertThat(bench.succeed("meta @t").out()).doesNotContain("Format 1");
  }

  @Test
  void metaShowsWhichFieldsHaveAnIndexAndRepairKeepsThem() throws IOException {
    WriteOptions options =
        WriteOptions.DEFAULT.withIndexColumns("id").withLevel(3).withSortedBy(List.of("n"));
    try (TulipWriter out = writer("a", options.withBlockRows(100))) {
      for (int i = 0; i < 200; i++) {
        out.write(Map.of("id", i * 7919 % 200, "n", i));
      }
    }
    assertThat(bench.succeed("meta @a").out())
        .contains("index columns id")
        .containsPattern("\nid +int +200 +\\d+ B +\\d+ B ")
        .containsPattern("\nn +int +200 +\\d+ B +[\\d.]+%");

    bench.succeed("repair @a -o @t/a");

    assertThat(options()).isEqualTo(options);
  }

  @Test
  void onlyFilesForAnObjectStoreAreWrittenInStripes() throws IOException {
    bench.write("in.json", numbers(Limits.MAX_BLOCK_ROWS + 1));
    String store = "cosn://" + bench.directory();
    // This store has no conditional deletes, so only a file with a unique name can be replaced.
    String file = "@t/" + UUID.randomUUID();

    bench.succeed("convert @in.json -o " + file);
    bench.succeed("convert @in.json -o " + store + "/converted/a");
    bench.succeed("repair " + file + " -o " + store + "/repaired/a");
    assertThat(List.of(isStriped("t"), isStriped("converted"), isStriped("repaired")))
        .containsExactly(false, true, true);

    new Compaction(atLevel(2), new Swapper(Duration.ZERO, Crew.ALONE, Progress.HIDDEN, line -> {}))
        .run(Locations.place(store + "/t"));
    assertThat(isStriped("t")).isTrue();
  }

  private static String numbers(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> "{\"n\":" + (long) n * n % 9973 + "}\n")
        .collect(Collectors.joining());
  }

  /** The blocks of a stripe count as equal parts of it, even if the last has few rows. */
  private boolean isStriped(String directory) throws IOException {
    try (TulipFile file = onlyFile(directory)) {
      return file.blocks().stream()
              .map(block -> block.end() - block.offset())
              .reduce((one, other) -> Math.abs(one - other))
              .orElseThrow()
          <= 1;
    }
  }

  private static Compaction.Options sortedBy(String fields) {
    return new Compaction.Options(PLAIN.targetBytes(), true, SortOrder.parse(fields), 0);
  }

  private static Compaction.Options atLevel(int level) {
    return new Compaction.Options(PLAIN.targetBytes(), true, SortOrder.NONE, level);
  }

  /** Without the command's pauses. Returns what the user is told. */
  private List<String> compact(Compaction.Options options) throws IOException {
    List<String> report = new ArrayList<>();
    new Compaction(
            options,
            new Swapper(
                Duration.ZERO,
                Crew.ALONE,
                Progress.HIDDEN,
                line -> report.add(line.replace(bench.directory() + "/", ""))))
        .run(Place.local(bench.directory().resolve("t")));
    return report;
  }

  private String ids(String directory) {
    return String.join("", bench.cat("@" + directory + " --columns id")).replaceAll("\\D", "");
  }

  private TulipFile onlyFile(String directory) throws IOException {
    List<Place> files = Locations.files(List.of(bench.directory().resolve(directory).toString()));
    assertThat(files).hasSize(1);
    return TulipFile.open(files.get(0));
  }

  private WriteOptions options() throws IOException {
    try (TulipFile file = onlyFile("t")) {
      return file.header().orElseThrow().options();
    }
  }

  private TulipWriter writer(String name, WriteOptions options) throws IOException {
    return new TulipWriter(
        Place.local(bench.directory().resolve(name)).create(), View.of(History.parse(V1)), options);
  }
}
