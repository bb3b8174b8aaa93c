package io.tulip.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.file.Filter;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomHistories;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Reading;
import io.tulip.core.testing.ReferenceModel;
import io.tulip.core.testing.SkipCounts;
import io.tulip.core.testing.Values;
import io.tulip.core.vector.StructVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** After random schema changes, every version reads every other as the reference model says. */
class EvolutionModelTest {
  private static final int VERSIONS = 9;

  /** A row, and the history as it stood when the row was written. */
  private record Written(History history, List<Object> values) {
    byte[] bytes() {
      return OracleWriter.write(history.columns(), values);
    }
  }

  @Property(tries = 80, seed = "1")
  void bareRows(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    List<Written> rows = rowsOf(series, random);
    for (int version = 1; version <= VERSIONS; version++) {
      for (History table : List.of(series.get(version - 1), series.get(VERSIONS - 1))) {
        View reader = View.at(table, version);
        RowDecoder decoder = new RowDecoder(Plan.of(reader), new SkipCounts());
        for (Written row : rows) {
          byte[] bytes = row.bytes();
          assertShows(table, version, List.of(row), reader, decoder.decode(bytes, 0, bytes.length));
        }
      }
    }
  }

  @Property(tries = 60, seed = "2")
  void aFileOfEachVersion(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    for (History writer : series) {
      assertEveryVersionReads(series, writer, rowsOf(List.of(writer), random), random);
    }
  }

  @Property(tries = 120, seed = "3")
  void oneFileOfMixedVersions(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    List<Written> rows = rowsOf(series, random);
    Collections.shuffle(rows, random);
    History header = series.get(random.nextBoolean() ? VERSIONS - 1 : random.nextInt(VERSIONS));
    assertEveryVersionReads(series, header, rows, random);
  }

  @Property(tries = 100, seed = "4")
  void theAllViewShowsEveryValueAsItWasWritten(@ForAll long seed, @ForAll Reading reading) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    List<byte[]> rows = rowsOf(series, random).stream().map(Written::bytes).toList();
    View all = View.all(series.get(VERSIONS - 1));

    assertThat(OracleWriter.writeAll(all.columns(), reading.read(all, new SkipCounts(), rows)))
        .containsExactlyElementsOf(rows);
  }

  @Property(tries = 100, seed = "5")
  void aFileWithoutAHistoryReadsAsVersionOne(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    List<Written> rows = rowsOf(series.subList(0, 1), random);
    View writer = View.byName("t", renumbered(series.get(0).columns()));
    MemoryFile file =
        MemoryFile.of(writer, rows.stream().map(Written::values).toArray(List[]::new));
    for (History table : series) {
      assertScanShows(table, table.version(), rows, View.of(table), file);
    }
  }

  @Property(tries = 100, seed = "6")
  void aTableWithoutAHistoryReadsAFileAsItsNewestVersion(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(VERSIONS);
    History newest = series.get(VERSIONS - 1);
    List<Written> rows = rowsOf(series, random);
    MemoryFile file =
        MemoryFile.write(View.of(newest), 100, rows.stream().map(Written::bytes).toList());

    assertScanShows(newest, VERSIONS, rows, View.byName("t", renumbered(newest.columns())), file);
  }

  private static List<Written> rowsOf(List<History> writers, Random random) {
    List<Written> rows = new ArrayList<>();
    for (History writer : writers) {
      new RandomValues(random)
          .rows(writer.columns(), 4)
          .forEach(values -> rows.add(new Written(writer, values)));
    }
    return rows;
  }

  private static StructType renumbered(StructType struct) {
    return new StructType(
        struct.fields().stream()
            .map(
                field ->
                    Field.of(
                        1000 - field.id(),
                        field.name(),
                        field.type().mapStruct(EvolutionModelTest::renumbered)))
            .toList());
  }

  private static void assertEveryVersionReads(
      List<History> series, History header, List<Written> rows, Random random) {
    MemoryFile file =
        MemoryFile.write(
            View.of(header),
            1 + random.nextInt(rows.size()),
            rows.stream().map(Written::bytes).toList());
    for (int version = 1; version <= VERSIONS; version++) {
      for (History table : List.of(series.get(version - 1), series.get(VERSIONS - 1))) {
        History known = header.version() > table.version() ? header : table;
        assertScanShows(known, version, rows, View.at(table, version), file);
      }
    }
  }

  private static void assertScanShows(
      History known, int version, List<Written> rows, View reader, MemoryFile file) {
    List<Written> left = new ArrayList<>(rows);
    file.forEachBatch(
        reader,
        MemoryFile.request(Filter.ANY, new SkipCounts()),
        batch -> {
          assertShows(known, version, left.subList(0, batch.size), reader, batch);
          left.subList(0, batch.size).clear();
        });
    assertThat(left).isEmpty();
  }

  private static void assertShows(
      History known, int version, List<Written> rows, View reader, StructVector batch) {
    List<List<Object>> shown =
        rows.stream()
            .map(row -> ReferenceModel.show(known, version, row.history, row.values))
            .toList();
    for (int i = 0; i < batch.childCount(); i++) {
      int index = i;
      List<Object> expected = shown.stream().map(row -> row.get(index)).toList();
      Supplier<String> story =
          () -> "column %d at v%d of %s, given %s".formatted(index, version, known, rows);
      if (expected.contains(ReferenceModel.MISFIT)) {
        assertThatThrownBy(() -> Values.column(reader.columns(), batch, index))
            .as(story)
            .hasMessageContainingAll("does not fit", "update the table");
      } else {
        assertThat(Values.column(reader.columns(), batch, index)).as(story).isEqualTo(expected);
      }
    }
  }
}
