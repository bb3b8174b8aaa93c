package io.tulip.core.plan;

import static io.tulip.core.testing.Schemas.view;
import static io.tulip.core.testing.Thrift.field;
import static io.tulip.core.testing.Thrift.i32;
import static io.tulip.core.testing.Thrift.i64;
import static io.tulip.core.testing.Thrift.string;
import static io.tulip.core.testing.Thrift.struct;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.file.Filter;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.Reading;
import io.tulip.core.testing.SkipCounts;
import io.tulip.core.testing.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvolutionTest {
  @ParameterizedTest
  @EnumSource
  void aFieldAddedInTheMiddleIsNullInOldRows(Reading reading) {
    View view = view(2, "1: a int, 3: b int since 2, 2: c int");

    assertThat(reading.read(view, 1, 1L, 3L)).containsExactly(1L, null, 3L);
    assertThat(reading.read(View.at(view.history(), 1), 2, 1L, 2L, 3L)).containsExactly(1L, 3L);
  }

  @ParameterizedTest
  @EnumSource
  void aFieldAddedInsideAContainerIsNullInOldRows(Reading reading) {
    String struct = "struct<1: x int, 3: y int since 2, 2: z int>";
    View view = view(2, "1: a array<%s>, 2: m map<string, %<s>".formatted(struct));

    assertThat(reading.read(view, 1, List.of(row(1L, 3L)), Map.of("k", row(1L, 3L))))
        .containsExactly(List.of(row(1L, null, 3L)), Map.of("k", row(1L, null, 3L)));
  }

  @ParameterizedTest
  @EnumSource
  void droppedValuesDoNotComeBackUnderTheirOldName(Reading reading) {
    String notes = "1: note string until 2, 3: note string since 3, 2: ";
    View view = view(3, notes + "s struct<" + notes + "n int>");

    assertThat(reading.read(view, 1, "old", row("old", 1L))).containsExactly(null, row(null, 1L));
    assertThat(reading.read(view, 3, "new", row("new", 1L))).containsExactly("new", row("new", 1L));
  }

  @ParameterizedTest
  @EnumSource
  void aDecimalKeepsItsValueAtAnotherScale(Reading reading) {
    assertThat(reading.read(retyped("decimal(3,2)", "decimal(4,3)"), 1, new BigDecimal("3.14")))
        .containsExactly(new BigDecimal("3.140"));
  }

  @ParameterizedTest
  @EnumSource
  void anUndoneRetypeLosesNothing(Reading reading) {
    long big = 5_000_000_000L;

    assertThat(reading.read(retyped("bigint", "int"), 1, big)).containsOnlyNulls();
    assertThat(reading.read(retyped("bigint", "int", "bigint"), 1, big)).containsExactly(big);
    assertThat(reading.read(retyped("bigint", "int", "bigint", "string"), 1, big))
        .containsExactly("5000000000");
    assertThat(reading.read(retyped("bigint", "int", "string"), 1, big)).containsOnlyNulls();
  }

  @ParameterizedTest
  @EnumSource
  void aLossyRetypeShowsWhatConvertsBackAndTheAllViewTheRest(Reading reading) {
    View view = retyped("string", "int");
    View all = View.all(view.history());

    assertThat(reading.read(view, 1, "42")).containsExactly(42L);
    assertThat(reading.read(view, 1, "007")).containsOnlyNulls();
    assertThat(all.columns().fields()).map(Field::name).containsExactly("n__1", "n", "tulip__meta");
    assertThat(reading.read(all, 1, "007")).containsExactly("007", null, null);
  }

  @ParameterizedTest
  @EnumSource
  void theAllViewShowsRowMetadata(Reading reading) {
    byte[] row =
        struct(field(32_767, struct(field(2, i32(4)), field(3, string("web1"))))).toBytes();

    assertThat(reading.read(View.all(retyped("int").history()), row))
        .containsExactly(null, row(null, 4L, "web1", null, null, null));
  }

  @ParameterizedTest
  @EnumSource
  void ofSeveralIdsInOneRowTheHighestWinsEvenIfItShowsNull(Reading reading) {
    View view = view(3, "2: a int until 2, 6: b string until 3, 7: c int since 3 from 6 + 2");

    assertThat(reading.read(view, 1, 1L, "2")).containsExactly(2L);
    assertThat(reading.read(view, 1, 1L, null)).containsExactly(1L);
    assertThat(reading.read(view, 1, 1L, "x")).containsOnlyNulls();
    assertThat(reading.read(View.at(view.history(), 1), 3, 9L)).containsExactly(9L, "9");
  }

  @ParameterizedTest
  @EnumSource
  void structsThatGrewApartMergeByName(Reading reading) {
    View view =
        view(
            4,
            """
            9: id int,
            1: geo struct<1: lat int, 2: lon int> until 2,
            2: geo struct<1: lon bigint, 2: lat bigint> since 2 until 3,
            3: geo struct<1: lon bigint, 2: lat bigint until 4, 3: y string since 4 from 2>
                since 3 from 2 + 1
            """);

    assertThat(reading.read(view, 1, 0L, row(10L, 20L))).containsExactly(0L, row(20L, "10"));
    assertThat(reading.read(view, 2, 0L, row(20L, 10L))).containsExactly(0L, row(20L, "10"));
    assertThat(reading.read(View.at(view.history(), 1), 4, 0L, row(20L, "10")))
        .containsExactly(0L, row(10L, 20L));
  }

  @ParameterizedTest
  @EnumSource
  void anExactRetypeFailsRatherThanHideATimeBeyondItsRange(Reading reading) {
    assertThatThrownBy(
            () -> reading.read(retyped("date", "timestamp"), 1, LocalDate.of(300_000, 1, 1)))
        .hasMessageContaining(
            "the date '+300000-01-01', which does not fit timestamp; it is beyond that type's range");
  }

  @Test
  void anOlderTableFollowsANewerFilesLinksAndFailsOnlyInTheColumnThatDoesNotFit() {
    View table = view(1, "1: n int, 2: user string");
    View writer =
        view(
            2,
            "1: n int until 2, 3: n bigint since 2 from 1, 2: user string until 2, 4: name string since 2 from 2");
    MemoryFile tooLarge = MemoryFile.of(writer, row(5_000_000_000L, "bo"));
    List<Object> users = new ArrayList<>();
    tooLarge.forEachBatch(
        table,
        MemoryFile.request(Filter.ANY, new SkipCounts()),
        batch -> users.addAll(Values.column(table.columns(), batch, 1)));

    assertThat(MemoryFile.of(writer, row(7L, "al")).scan(table)).containsExactly(row(7L, "al"));
    assertThat(users).containsExactly("bo");
    assertThatThrownBy(() -> tooLarge.scan(table))
        .hasMessageStartingWith(MemoryFile.NAME)
        .hasMessageContainingAll(
            "column n holds the bigint '5000000000', which does not fit int", "update the table");
  }

  @Test
  void aColumnThatFailedFailsAgainRatherThanShowOtherValues() {
    MemoryFile file =
        MemoryFile.of(retyped("int", "string"), row("1"), row((Object) null), row("x"));
    List<String> failures = new ArrayList<>();
    file.forEachBatch(
        retyped("int"),
        MemoryFile.request(Filter.ANY, new SkipCounts()),
        batch -> {
          for (int attempt = 0; attempt < 2; attempt++) {
            failures.add(assertThatThrownBy(() -> batch.child(0)).actual().getMessage());
          }
        });

    assertThat(failures)
        .hasSize(2)
        .allMatch(message -> message.contains("the string 'x', which does not fit int"));
  }

  @Test
  void aRollingDeployWritesOneFile() {
    View view = retyped("int", "bigint");
    List<byte[]> rows =
        IntStream.range(0, 10_000)
            .mapToObj(i -> struct(i % 2 == 0 ? field(1, i32(i)) : field(2, i64(i))).toBytes())
            .toList();

    assertThat(Reading.FILE.read(view, new SkipCounts(), rows))
        .isEqualTo(LongStream.range(0, 10_000).mapToObj(Values::row).toList());
  }

  /** One column that has each of these types in turn. */
  private static View retyped(String... types) {
    List<String> fields = new ArrayList<>();
    for (int id = 1; id <= types.length; id++) {
      String until = id < types.length ? " until " + (id + 1) : "";
      fields.add(
          id
              + ": n "
              + types[id - 1]
              + " since "
              + id
              + until
              + (id > 1 ? " from " + (id - 1) : ""));
    }
    return view(types.length, String.join(", ", fields));
  }
}
