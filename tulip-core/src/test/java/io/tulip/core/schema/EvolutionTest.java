package io.tulip.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvolutionTest {
  private static final Evolution EXACT = Evolution.exact("Pass the flag");

  @Test
  void givesFreshIdsAndLinksRetypesAndRenames() {
    History history =
        history(
            "ts timestamp(6), user string, status int, geo struct<lat double, lon double>",
            "ts timestamp(6), status bigint, user string, geo struct<lat:double, lon:double, city:string>",
            "ts timestamp(6), status bigint, user_name string formerly user comment 'Who', geo struct<lat double, lon double, city string>");

    assertThat(history.version()).isEqualTo(3);
    assertThat(history.lineage()).isPresent();
    assertThat(fields(history))
        .containsExactly(
            "1: ts timestamp(6)",
            "3: status int until 2",
            "5: status bigint since 2 from 3",
            "2: user string until 3",
            "6: user_name string since 3 from 2 comment 'Who'",
            "4: geo struct<1: lat double, 2: lon double, 3: city string since 2>");
  }

  @Test
  void aNameThatIsAddedAgainIsANewField() {
    assertThat(
            fields(
                history("a int, note string, z int", "a int, z int", "a int, z int, note string")))
        .containsExactly(
            "1: a int", "2: note string until 2", "3: z int", "4: note string since 3");
  }

  @Test
  void formerlyRestoresADroppedField() {
    assertThat(fields(history("a int, b int", "a int", "a int, b int formerly b")))
        .containsExactly("1: a int", "2: b int until 2", "3: b int since 3 from 2");
  }

  @Test
  void aLateFormerlyLinksBothPeriods() {
    assertThat(fields(history("old int", "new int", "new int formerly old")))
        .containsExactly(
            "1: old int until 2", "2: new int since 2 until 3", "3: new int since 3 from 2 + 1");
  }

  @Test
  void aSwapHappensOnceHoweverOftenItIsApplied() {
    String swap = "b int formerly a, a string formerly b";

    assertThat(fields(history("a int, b string", swap, swap + ", c int")))
        .containsExactly(
            "1: a int until 2",
            "3: b int since 2 from 1",
            "2: b string until 2",
            "4: a string since 2 from 2",
            "5: c int since 3");
  }

  @Test
  void aStructKeepsItsInnerHistoryThroughRenamesAndContainers() {
    assertThat(
            fields(
                history(
                    "m map<int, array<struct<x int, y int>>>",
                    "m map<int, array<struct<y bigint>>>",
                    "n map<bigint, array<struct<z bigint formerly y>>> formerly m")))
        .containsExactly(
            "1: m map<int, array<struct<1: x int until 2, 2: y int until 2, 3: y bigint since 2 from 2>>> until 3",
            "2: n map<bigint, array<struct<1: x int until 2, 2: y int until 2, 3: y bigint since 2 until 3 from 2, 4: z bigint since 3 from 3>>> since 3 from 1");
  }

  @Test
  void aStructThatWasAStringForAWhileGetsItsInnerIdsBack() {
    History history = history("s struct<x int, y int>");
    history = Evolution.LOSSY.apply(history, schema("s string"));
    history = Evolution.LOSSY.apply(history, schema("s struct<y int>"));

    assertThat(fields(history))
        .last()
        .isEqualTo("3: s struct<1: x int until 3, 2: y int> since 3 from 2");
  }

  @Test
  void orderAndCommentsChangeNoId() {
    assertThat(fields(history("a int, b int", "B int comment 'x', a int")))
        .containsExactly("2: B int comment 'x'", "1: a int");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a int, c int",
        "c bigint formerly b, a int",
        "a int, b int formerly 2",
        "b int formerly a, a int",
        "a int, b int, s struct<x int formerly nothing> comment 'new'"
      })
  void applyingASchemaAgainChangesNothing(String schema) {
    History history = history("a int, b int", schema);

    assertThat(EXACT.apply(history, schema(schema))).isSameAs(history);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b int formerly a, a int",
        "b int formerly a, a int formerly b",
        "b int formerly a; b int formerly a, a int",
        "k int; k int, s struct<b int formerly a, a int>"
      })
  void refusesAClauseThatWouldActOnlyTheSecondTime(String versions) {
    assertThatThrownBy(() -> history(versions.split(";")))
        .hasMessageContaining("names a field that this schema itself adds");
  }

  @Test
  void aFileWithOldClausesCanStartANewRepository() {
    History history = history("b int formerly a");

    assertThat(EXACT.apply(history, schema("b int formerly a"))).isSameAs(history);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s string | s int | cannot retype s from string to int, because not every string has an exact int. Pass the flag",
        "g array<struct<n bigint>> | g array<struct<n int>> | cannot retype g.n from bigint to int",
        "a array<int> | a array<int not null> | old rows may hold NULL there",
        "a string | a struct<id int> | cannot retype a from string to struct",
        "a bigint, b double | a int, b float | has an exact int; cannot retype b from double to float",
        "a string | b int formerly a | cannot retype b from string to int"
      })
  void blocksARetypeThatCouldLoseAValue(String before, String after, String message) {
    History history = history(before);

    assertThatThrownBy(() -> EXACT.apply(history, schema(after))).hasMessageContaining(message);
    assertThat(Evolution.LOSSY.apply(history, schema(after)).version()).isEqualTo(2);
  }

  @Test
  void checksTheFieldsOfASecondStructByName() {
    History history = history("old struct<y int, x bigint>", "new struct<x int>");

    assertThatThrownBy(() -> EXACT.apply(history, schema("new struct<x int> formerly old")))
        .hasMessageContaining("cannot retype new.x from bigint to int");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a int | b int formerly typo | b says formerly typo, but there never was such a field",
        "a int; b int | b int formerly typo | there never was such a field",
        "a int | b int formerly a, c int formerly a | c says formerly a, but b continues that field too",
        "k int, a int; k int; k int, a int; k int | k int, b int formerly a | write formerly 2 for the int of v1, or formerly 3 for the int of v3",
        "a int; b int; b int, a int | a int, b int formerly a | several fields had that name",
        "a int; b int formerly a; z int | b int formerly a | b continues that field already; to continue it in turn, write formerly 2",
        "a int; b int formerly a | c int formerly b, b int formerly a | the field which is now renamed to c"
      })
  void refusesAFormerlyThatIsNotClear(String past, String schema, String message) {
    History history = history(past.split(";"));

    assertThatThrownBy(() -> EXACT.apply(history, schema(schema))).hasMessageContaining(message);
  }

  @Test
  void refusesToRunOutOfIds() {
    History full = History.parse("t v1 { 32766: a int }");

    assertThatThrownBy(() -> EXACT.apply(full, schema("a int, b int")))
        .hasMessage("cannot give b an ID: its struct has used all 32766; start a new schema");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t { a int, A string } | line 1, column 12: two fields are named A",
        "t { 1: a int } | line 1, column 5: a schema has no field IDs",
        "t v2 { a int } | line 1, column 3: this is a history",
        "t { a int since 2 } | line 1, column 11: expected formerly, attributes, comment or a comma, found since",
        "t { a uniontype<int> } | line 1, column 7: the type uniontype is not supported"
      })
  void aBadSchemaGetsItsLineAndColumn(String text, String message) {
    assertThatThrownBy(() -> LoggingSchema.parse(text)).hasMessageStartingWith(message);
  }

  @Test
  void aControlCharacterNeverStandsRawInTheText() {
    History history = history("a int comment 'bell\\u0007'");

    assertThat(history.columns().fields().get(0).comment()).isEqualTo("bell\7");
    assertThat(history.toString()).contains("'bell\\u0007'");
    assertThatThrownBy(() -> schema("`a\7` int"))
        .hasMessageContaining("a name cannot hold a control character");
  }

  static LoggingSchema schema(String fields) {
    return LoggingSchema.parse("t {" + fields + "}");
  }

  static History history(String... versions) {
    History history = Evolution.start(schema(versions[0]));
    for (int i = 1; i < versions.length; i++) {
      history = EXACT.apply(history, schema(versions[i]));
    }
    return history;
  }

  private static List<String> fields(History history) {
    return history.fields().fields().stream().map(Field::toString).toList();
  }
}
