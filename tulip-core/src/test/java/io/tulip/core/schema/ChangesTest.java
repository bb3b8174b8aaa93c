package io.tulip.core.schema;

import static io.tulip.core.schema.EvolutionTest.history;
import static io.tulip.core.schema.EvolutionTest.schema;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangesTest {
  @Test
  void saysWhatOldRowsWillShow() {
    assertThat(
            changes(
                history("a int, b string, c string, gone date, g struct<x int>"),
                "a bigint, n int formerly b, d string formerly c, g struct<x int, y double>"))
        .containsExactly(
            "retype a from int to bigint: old rows show their values, converted",
            "rename b to n and retype it from string to int: old rows show the values that convert exactly, and NULL for the rest, which stay in the all view",
            "rename c to d: old rows show their values",
            "add g.y double: old rows show NULL",
            "drop gone: its values stay in the files, and in the all view");
  }

  @Test
  void aDropAndAnAddOfOneTypeSuggestFormerly() {
    assertThat(changes(history("user string, n int"), "name string, m bigint"))
        .filteredOn(line -> line.startsWith("hint"))
        .containsExactly(
            "hint: if name is user renamed, write 'formerly user' after its type to keep the old values");
  }

  @Test
  void tellsOfRestoresAndOfWhatCouldBeRestored() {
    History dropped = history("a int, b int", "a int");

    assertThat(changes(dropped, "a int, b int formerly b"))
        .containsExactly("restore b, dropped in v2, as b: its rows show their values");
    assertThat(changes(dropped, "a int, b int"))
        .containsExactly(
            "add b int: old rows show NULL",
            "hint: to bring back the b that v2 dropped, write 'formerly 2' after its type");
  }

  @Test
  void tellsOfChangesThatMoveNoValue() {
    assertThat(changes(history("a int, b int"), "B int, a int comment 'x'"))
        .containsExactly(
            "spell b as B", "change the comment of a", "reorder the columns: no value moves");
  }

  @Test
  void aRenameOntoALiveNameSaysWhichValueWins() {
    assertThat(changes(history("a int, b int"), "b int formerly a"))
        .contains("merge b and a as b: a row that has more than one shows the old b");
  }

  @Test
  void spansSeveralVersions() {
    History first = history("a int");
    History second = Evolution.LOSSY.apply(first, schema("b int formerly a, brief int"));

    assertThat(
            Changes.describe(first, Evolution.LOSSY.apply(second, schema("c string formerly b"))))
        .containsExactly(
            "rename a to c and retype it from int to string: old rows show their values, converted");
  }

  @Test
  void aChangeIsAValueThatNamesItsFields() {
    History before = Evolution.start(schema("g struct<a int, b int>"));
    History after = Evolution.LOSSY.apply(before, schema("g struct<c bigint formerly a>"));
    Map<Integer, Field> inner = after.fields().fields().get(0).type().innerStruct().byId();

    assertThat(Changes.between(before, after))
        .satisfiesExactly(
            change ->
                assertThat(change)
                    .isEqualTo(
                        new Change.Alter(
                            "g", inner.get(1), inner.get(3), Change.OldValues.CONVERTED)),
            change -> assertThat(((Change.Drop) change).field().name()).isEqualTo("b"));
  }

  private static List<String> changes(History before, String after) {
    return Changes.describe(before, Evolution.LOSSY.apply(before, schema(after)));
  }
}
