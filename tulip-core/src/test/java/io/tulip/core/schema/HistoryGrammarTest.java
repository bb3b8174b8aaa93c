package io.tulip.core.schema;

import static io.tulip.core.testing.Schemas.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.TulipException;
import io.tulip.core.testing.RandomHistories;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryGrammarTest {
  private static final String TEXT =
      """
      page_views #9f2c41d7 v3 {
        1: ts timestamp(6),
        3: status int until 2,
        5: status bigint since 2 from 3,
        2: user string until 3,
        6: `user ``name``` string since 3 from 2 comment 'Who\\'s there\\n',
        4: geo map<char(2), array<struct<1: lat decimal(9,6), 2: city string since 2> not null>>
      }""";

  @Test
  void printsWhatItParsed() {
    History history = History.parse(TEXT);

    assertThat(history).hasToString(TEXT);
    assertThat(history.lineage()).hasValue(0x9f2c41d7);
    assertThat(history.columns().fields())
        .map(Field::name)
        .containsExactly("ts", "status", "user `name`", "geo");
    assertThat(history.fields().byId().get(6).comment()).isEqualTo("Who's there\n");
  }

  @Property(tries = 200, seed = "1")
  void anyHistorySurvivesItsText(@ForAll long seed) {
    History history = new RandomHistories(new Random(seed)).evolve(8).get(7);
    StructType commented =
        new StructType(
            history.fields().fields().stream()
                .map(field -> field.withComment("'\"\\n`" + seed))
                .toList());

    assertThat(History.of("t", history.lineage(), 8, commented).fields()).isEqualTo(commented);
  }

  @Test
  void acceptsLooserSpellings() {
    assertThat(
            History.parse(
                "t V1 { -- note\n 1: a:INTEGER COMMENT \"x\", // note\n 2: b DECIMAL, 3: c timestamp(9), }"))
        .isEqualTo(
            History.parse("t v1 { 1: a int comment 'x', 2: b decimal(10,0), 3: c timestamp }"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      2: b uniontype<int>           | 6  | the type uniontype is not supported
      2: b timestamp with local time zone | 6 | timestamp with local time zone is not supported
      2: b decimal(39,0)            | 6  | a decimal has 1 to 38 digits
      2: b timestamp(4)             | 6  | write timestamp(3), timestamp(6) or timestamp
      2: b map<array<int>, int>     | 10 | a map's key cannot be
      2: b int not null             | 10 | any field may be NULL
      2: b int since 1 since 1      | 18 | has since twice
      2: b int comment 'x           | 18 | is never closed
      2: `日本` int 3               | 13 | expected a comma or }, found 3
      1: b int                      | 1  | an ID is never reused
      32767: b int                  | 1  | needs an ID from 1 to 32766
      2: A int                      | 1  | have the same name in v1 (case does not count)
      2: b int since 3              | 1  | names a version outside
      2: b int since 2 until 2      | 1  | until must be greater than since
      2: b int from 7               | 1  | not a lower ID of the same struct
      2: b int since 2 from 1       | 1  | must be retired by v2
      2: b int until 2, 3: c int since 2 from 2, 4: d int since 2 from 2 | 44 | already the source of a link
      2: b struct<1: x int> until 2, 3: b struct<1: y int> since 2 from 2 | 32 | must keep every inner field
      """)
  void errorsGiveTheLineAndColumn(String field, int column, String problem) {
    assertThatThrownBy(() -> History.parse("t v2 {\n1: a int,\n" + field + "\n}"))
        .hasMessageStartingWith("line 3, column " + column + ": ")
        .hasMessageContaining(problem);
  }

  @Test
  void everyCutIsAnErrorWithAPlace() {
    for (int length = 0; length < TEXT.length(); length++) {
      String cut = TEXT.substring(0, length);

      assertThatThrownBy(() -> History.parse(cut))
          .isInstanceOf(TulipException.class)
          .hasMessageMatching("line \\d+, column \\d+: .*");
    }
  }

  @Test
  void nestingIsLimited() {
    assertThatThrownBy(() -> type("array<".repeat(65) + "int" + ">".repeat(65)))
        .hasMessageContaining("types nest deeper than the limit of 64");
  }
}
