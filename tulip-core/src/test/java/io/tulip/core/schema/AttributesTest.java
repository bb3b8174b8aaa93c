package io.tulip.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AttributesTest {
  private static final History V1 =
      History.parse(
          "t v1 { 1: a int attributes(key = 'A''s', Guessed), 2: s struct<1: b int attributes(later = 'x')> }");

  @Test
  void theyAreSpelledAsTheyAreParsedEvenIfNoReleaseKnowsThem() {
    assertThat(V1.toString())
        .contains("a int attributes(guessed, key = 'A\\'s')", "b int attributes(later = 'x')");
    assertThat(History.parse(V1.toString()).fields()).isEqualTo(V1.fields());
    assertThatThrownBy(() -> History.parse("t v1 { 1: a int attributes(x, x) }"))
        .hasMessage("line 1, column 31: the attribute x is given twice");
  }

  @Test
  void aSchemaThatLeavesThemOutChangesNothing() {
    assertThat(apply(V1, "a int, s struct<b int>")).isEqualTo(V1);
  }

  @Test
  void theyFollowARenameAndOutliveADrop() {
    History renamed = apply(V1, "z bigint formerly a attributes(guessed = ''), s struct<b int>");
    History dropped = apply(renamed, "s struct<b int>");

    assertThat(dropped.toString())
        .contains("z bigint since 2 until 3 from 1 attributes(key = 'A\\'s')");
  }

  @Test
  void aFactThatWasInACommentOutlivesThatComment() {
    History old =
        History.parse(
            "t v1 { 1: a_b string comment 'a.b [mixed kinds]', 2: ts timestamp comment 'timestamp_ntz', 3: n int comment 'Count' }");

    assertThat(
            apply(old, "a_b string comment 'x', at timestamp formerly ts, n int")
                .columns()
                .fields())
        .extracting(field -> field.attributes().toString())
        .containsExactly(
            " attributes(likely_key = 'a.b', mixed)", " attributes(zone = 'none')", "");
  }

  private static History apply(History history, String fields) {
    return Evolution.exact("").apply(history, LoggingSchema.parse("t {" + fields + "}"));
  }
}
