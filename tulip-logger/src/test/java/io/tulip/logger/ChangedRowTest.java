package io.tulip.logger;

import static io.tulip.logger.PageViews.V1;
import static io.tulip.logger.PageViews.V2;
import static io.tulip.logger.PageViews.encode;
import static io.tulip.logger.PageViews.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import org.junit.jupiter.api.Test;

/** A row of another version that is decoded, changed and encoded says what its code meant. */
class ChangedRowTest {
  @Test
  void aChangeThatANewerIdCouldHideIsRefused() {
    Row row = Row.codec(V1).decode(encode(V2, "{user_name: ann, geo: {lat: 1.5}}"));

    assertThatThrownBy(() -> row.set("user", "bo"))
        .hasMessageStartingWith("cannot set field user: the row has ID 7 of a newer version");
    assertThatThrownBy(() -> row.set("user", null)).hasMessageContaining("dropUnknownFields()");
    assertThatThrownBy(() -> row.get("geo", Row.class).set("city", "Oslo"))
        .hasMessageStartingWith("cannot set field city: the row has ID 2");
    assertThat(text(V2, Row.codec(V1).encode(row)))
        .isEqualTo("{user_name: \"ann\", geo: {lat: 1.5}}");

    row.dropUnknownFields();
    assertThat(text(V2, Row.codec(V1).encode(row.set("user", "bo"))))
        .isEqualTo("{user_name: \"bo\", geo: {lat: 1.5}}");
  }

  @Test
  void droppedFieldsAndMetadataAreNoReasonToRefuse() {
    byte[] old = Metadata.EMPTY.withHost("web1").attachTo(encode(V1, "{debug: d}"));
    Row row = Row.codec(V2).decode(old).set("status", 200);

    assertThat(row).hasToString("{status: 200, #3: 0x080164, #meta: {host: \"web1\"}}");
    row.dropUnknownFields();
    assertThat(row).hasToString("{status: 200, #meta: {host: \"web1\"}}");
  }

  @Test
  void aValueThatARetypeShowsAsNullStaysOnlyUntilTheFieldIsSet() {
    History old = History.parse("t v1 { 1: a string, 2: s struct<1: x string> }");
    History retyped =
        History.parse(
            """
            t v3 { 1: a string until 2, 3: a int since 2 until 3 from 1, 4: b int since 3 from 3,
                   2: s struct<1: x string until 2, 2: x int since 2 from 1> }""");
    Codec<Row> codec = Row.codec(retyped);
    byte[] bytes = encode(old, "{a: secret, s: {x: secret}}");
    Row row = codec.decode(bytes);
    assertThat(codec.encode(row)).isEqualTo(bytes);

    row.set("b", null).set("s", row.get("s", Row.class).set("x", 7));
    assertThat(row).hasToString("{s: {x: 7}}");
  }

  @Test
  void aDroppedFieldSurvivesALossyRetypeOfItsContainer() {
    History old = History.parse("t v1 { 1: m map<string, struct<1: x int, 2: y int>> }");
    History retyped =
        History.parse(
            """
            t v2 { 1: m map<string, struct<1: x int, 2: y int>> until 2,
                   2: m map<int, struct<1: x int, 2: y int until 2>> since 2 from 1 }""");

    assertThat(text(retyped, encode(old, "{m: {5: {x: 1, y: 2}, 6: null, 7: {y: 3}}}")))
        .isEqualTo("{m: {5: {x: 1, #2: 0x0504}, 6: null, 7: {#2: 0x0506}}}");
  }

  @Test
  void aRowThatAJoinOfStructsLeavesIncompleteIsReadButNotEncodedUnasked() {
    History old = History.parse("t v1 { 1: a struct<1: x int, 2: s int> }");
    Codec<Row> codec =
        Row.codec(
            History.parse(
                """
                t v3 { 1: a struct<1: x int, 2: s int> until 2,
                       2: b struct<1: x int, 2: y int> since 2 until 3,
                       3: b struct<1: x int, 2: y int> since 3 from 2 + 1 }"""));
    Row row = codec.decode(encode(old, "{a: {x: 1, s: 5}}"));

    assertThat(codec.toText(row)).isEqualTo("{b: {x: 1}}");
    assertThatThrownBy(() -> codec.encode(row))
        .hasMessageStartingWith("cannot encode the row again: field b");
    row.dropUnknownFields();
    assertThat(codec.encode(row)).isEqualTo(codec.encode(codec.decode(encode(old, "{a: {x: 1}}"))));
  }

  @Test
  void bytesThatAreNotUtf8AreKeptAndShownButNeverReadAsAString() {
    Codec<Row> codec = Row.codec(History.parse("t v1 { 1: s string, 2: v varchar(3) }"));
    byte[] bytes = {0x18, 1, -1, 0x18, 1, -2, 0};
    Row row = codec.decode(bytes);

    assertThatThrownBy(() -> row.get("s")).hasMessageStartingWith("field s holds bytes that are");
    assertThatThrownBy(() -> row.get("v")).hasMessageStartingWith("field v holds bytes that are");
    assertThat(row).hasToString("{s: \"\ufffd\", v: \"\ufffd\"}");
    assertThat(codec.encode(row)).isEqualTo(bytes);
    assertThat(row.set("s", "\ufffd").get("s")).isEqualTo("\ufffd");
  }
}
