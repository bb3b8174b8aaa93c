package io.tulip.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Input;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TulipReaderTest {
  private static final History V1 =
      History.parse(
          "t v1 { 1: n int, 2: x double, 3: day date, 4: geo struct<1: tags array<string>> }");

  private final Path file;

  TulipReaderTest(@TempDir Path directory) throws IOException {
    file = directory.resolve("t.tulip");
    try (TulipWriter writer = new TulipWriter(Files.newOutputStream(file), View.of(V1), 1_500)) {
      for (int n = 0; n < 5_000; n++) {
        writer.write(
            n % 10 == 9 ? Map.of() : Map.of("n", n, "x", n / 2.0, "day", LocalDate.ofEpochDay(n)));
      }
      writer.write(Map.of("geo", Map.of("tags", Arrays.asList("a", null))));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFilterGivesExactlyTheRowsThatMeetIt(Filter.Operator operator) throws IOException {
    List<Integer> expected =
        IntStream.range(0, 5_000)
            .filter(
                n ->
                    n % 10 != 9
                        && switch (operator) {
                          case LESS -> n < 3_000;
                          case LESS_OR_EQUAL -> n <= 3_000;
                          case EQUAL -> n == 3_000;
                          case NOT_EQUAL -> n != 3_000;
                          case GREATER_OR_EQUAL -> n >= 3_000;
                          case GREATER -> n > 3_000;
                        })
            .boxed()
            .toList();

    for (Filter filter :
        List.of(
            Filter.compare("N", operator, 3_000L),
            Filter.compare("n", operator, 3_000.0),
            Filter.compare("x", operator, 1_500),
            Filter.compare("day", operator, LocalDate.ofEpochDay(3_000)))) {
      assertThat(rows(TulipReader.from(file).columns("n").where(filter)))
          .extracting(row -> row.get("n"))
          .isEqualTo(expected);
    }
  }

  @Test
  void aBatchHasTheChosenColumnsOfTheChosenRows() throws IOException {
    Filter few =
        new Filter.Or(
            List.of(
                Filter.compare("n", Filter.Operator.EQUAL, 7),
                Filter.compare("n", Filter.Operator.EQUAL, 3)));
    try (TulipReader reader = TulipReader.from(file).columns("x", "n", "geo").where(few).open()) {
      RowBatch batch = reader.nextBatch();

      assertThat(batch.size()).isEqualTo(2);
      assertThat(List.of(batch.getDouble(0, 1), batch.getLong(1, 1), batch.isNull(2, 1)))
          .containsExactly(3.5, 7L, true);
      assertThatThrownBy(() -> batch.getLong(0, 0))
          .hasMessage("column x is double; read it with get");
      assertThat(reader.nextBatch()).isNull();
    }
  }

  @Test
  void aLaterHistoryRenamesAndRetypes() throws IOException {
    History later =
        History.parse(
            "t v2 { 1: n int until 2, 5: id string since 2 from 1, 2: x double until 2, 3: day date until 2, 4: geo struct<1: tags array<string>> }");
    Filter two =
        new Filter.Or(
            List.of(
                Filter.compare("id", Filter.Operator.EQUAL, "42"),
                new Filter.Nullness("geo", false)));

    assertThat(rows(TulipReader.from(file).under(later).where(two)))
        .hasToString("[{id=42, geo=null}, {id=null, geo={tags=[a, null]}}]");
  }

  @Test
  void aWrongColumnOrLiteralIsRefusedWithTheFile() {
    assertThatThrownBy(() -> TulipReader.from(file).columns("m").open())
        .hasMessage(file + ": there is no column m; there are n, x, day, geo");
    assertThatThrownBy(
            () ->
                TulipReader.from(file)
                    .where(Filter.compare("n", Filter.Operator.EQUAL, "1"))
                    .open())
        .hasMessageContaining("column n is int, and cannot be compared");
  }

  @Test
  void aFileOfNoBytesHasNoRowsAndAnExistingOneIsNotOverwritten() throws IOException {
    assertThat(rows(TulipReader.from(Input.of("empty", new byte[0])).columns("n"))).isEmpty();
    assertThatThrownBy(() -> TulipWriter.create(file, V1))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  private static List<Map<String, Object>> rows(TulipReader.Builder request) throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>();
    try (TulipReader reader = request.open()) {
      for (Map<String, Object> row; (row = reader.nextRow()) != null; ) {
        rows.add(row);
      }
    }
    return rows;
  }
}
