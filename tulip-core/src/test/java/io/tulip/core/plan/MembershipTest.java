package io.tulip.core.plan;

import static io.tulip.core.testing.Schemas.view;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.Schemas;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files a table reads, and how it matches those that have no history. */
class MembershipTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t #0000000b v1 { 1: a int, 2: s struct<1: x int> }           | the lineages differ
      t v1 { 1: b int, 2: s struct<1: x int> }                     | the file has 1: a int, and the table has 1: b int
      t v1 { 1: a bigint, 2: s struct<1: x int> }                  | the table has 1: a bigint
      t v1 { 1: a int, 2: s struct<1: y int> }                     | at v1 inside s, the file has 1: x int
      t v2 { 1: a int, 2: s struct<1: x int>, 3: c int until 2 }   | the file has no ID 3
      """)
  void aFileFromAnotherSchemaIsRefused(String table, String difference) {
    View writer = View.of(History.parse("t #0000000a v1 { 1: a int, 2: s struct<1: x int> }"));

    assertThatThrownBy(
            () -> MemoryFile.of(writer, row(1L, null)).scan(View.of(History.parse(table))))
        .hasMessageStartingWith(MemoryFile.NAME + ": this file is from another schema")
        .hasMessageContainingAll(difference, "tulip table ddl LOCATION");
  }

  @Test
  void orderCommentsAndCaseAreNotDifferences() {
    MemoryFile file = MemoryFile.of(view(1, "1: userId int, 2: b int"), row(1L, 2L));

    assertThat(file.scan(view(1, "2: b int comment 'x', 1: userid int")))
        .containsExactly(row(2L, 1L));
  }

  @Test
  void withoutHistoriesNamesMatchAtAnyDepthInAnyCase() {
    MemoryFile file =
        MemoryFile.of(
            Schemas.byName("1: gone int, 2: M map<string, struct<1: userId int, 2: b int>>"),
            row(1L, Map.of("Ab", row(2L, 3L))));
    View table =
        Schemas.byName("1: m map<string, struct<1: b bigint, 2: userid string>>, 2: added int");

    assertThat(file.scan(table)).containsExactly(row(Map.of("Ab", row(3L, "2")), null));
  }

  @Test
  void theTablesIdsDecideWhichOfTwoMergedColumnsWins() {
    MemoryFile file = MemoryFile.of(Schemas.byName("1: b int, 2: a int"), row(2L, 1L));

    assertThat(
            file.scan(view(2, "1: a int until 2, 2: b int until 2, 3: c int since 2 from 2 + 1")))
        .containsExactly(row(2L));
  }

  @Test
  void aValueMatchedByNameMustFit() {
    MemoryFile file = MemoryFile.of(Schemas.byName("1: a string"), row("x"));

    for (View table : List.of(Schemas.byName("1: a int"), view(1, "7: a int"))) {
      assertThatThrownBy(() -> file.scan(table))
          .hasMessageContainingAll("column a holds the string 'x'", "the file is matched by name");
    }
  }

  @Test
  void aFileWithoutAHistoryMayNotHoldAColumnOfALaterVersion() {
    MemoryFile file =
        MemoryFile.of(Schemas.byName("1: s struct<1: x int, 2: y int>"), row(row(1L, 2L)));

    assertThatThrownBy(() -> file.scan(view(2, "1: s struct<1: x int, 2: y int since 2>")))
        .hasMessageContaining("its column s.y is only in a later version");
  }

  @Test
  void aFileWithoutAHistoryMustShareAColumn() {
    assertThatThrownBy(
            () -> MemoryFile.of(Schemas.byName("1: a int"), row(1L)).scan(view(1, "1: b int")))
        .hasMessageContaining("shares no column with the table's v1");
  }

  @Test
  void bareRowsNeedAHistory() {
    assertThatThrownBy(() -> Plan.of(Schemas.byName("1: a int")))
        .hasMessageContaining("bare rows carry no names");
  }
}
