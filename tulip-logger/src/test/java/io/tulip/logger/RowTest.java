package io.tulip.logger;

import static io.tulip.logger.PageViews.V1;
import static io.tulip.logger.PageViews.V2;
import static io.tulip.logger.PageViews.encode;
import static io.tulip.logger.PageViews.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomHistories;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTest {
  @Property(tries = 60, seed = "1")
  void everyVersionReadsEveryOtherAsThePlanDoes(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).evolve(6);
    for (History reader : series) {
      Agreement.assertRelaysAsThePlanReads(Row.codec(reader), series, random);
    }
  }

  @Property(tries = 50, seed = "3")
  void soDoTheVersionsAroundAJoinOfTwoStructs(@ForAll long seed) {
    Random random = new Random(seed);
    List<History> series = new RandomHistories(random).withJoinedStructs();
    for (History reader : series) {
      Agreement.assertRelaysAsThePlanReads(Row.codec(reader), series, random);
    }
  }

  @Property(tries = 200, seed = "2")
  void theTextFormIsOneLineThatParsesBackToLibthriftsBytes(@ForAll long seed) {
    Random random = new Random(seed);
    History history = new RandomTypes(random).history(3);
    for (List<Object> values : new RandomValues(random).rows(history.columns(), 3)) {
      byte[] row = OracleWriter.write(history.columns(), values);
      String text = text(history, row);

      assertThat(text).doesNotContain("\n", "\r");
      assertThat(encode(history, text)).as(text).isEqualTo(row);
    }
  }

  @Test
  void threadsThatShareACodecEachReadTheirOwnRows() {
    Codec<Row> codec = Row.codec(V2);
    LongStream.range(0, 4)
        .mapToObj(
            thread ->
                CompletableFuture.runAsync(
                    () -> {
                      for (int i = 0; i < 5_000; i++) {
                        byte[] row = codec.encode(Row.of(V2).set("user_name", thread + ":" + i));
                        assertThat(codec.decode(row).get("user_name")).isEqualTo(thread + ":" + i);
                      }
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Test
  void unknownFieldsSurviveAChangeAtEveryDepth() {
    Codec<Row> old = Row.codec(V1);
    Row row =
        old.decode(
            encode(
                V2,
                "{user_name: ann, geo: {city: Rome, lat: 1.5}, items: [null, {sku: 1, gift: true}]}"));
    row.set("geo", row.get("geo", Row.class).set("city", "Oslo"));
    List<?> items = row.get("items", List.class);
    ((Row) items.get(1)).set("sku", 7);

    assertThat(text(V2, old.encode(row.set("items", items))))
        .isEqualTo(
            "{user_name: \"ann\", geo: {city: \"Oslo\", lat: 1.5}, items: [null, {sku: 7, gift: true}]}");
    assertThat(row.toString()).endsWith("#2: 0x0101}], #7: 0x0803616e6e}");
    assertThat(Row.parse(V1, row.toString())).isEqualTo(row);
  }

  @Test
  void aDroppedFieldSurvivesInsideAStructThatWasRenamed() {
    History old = History.parse("t v1 { 1: a array<struct<1: x int, 2: y int>> }");
    History renamed =
        History.parse(
            "t v2 { 1: a array<struct<1: x int, 2: y int>> until 2, 2: b array<struct<1: x int, 2: y int until 2>> since 2 from 1 }");
    Row row = Row.codec(renamed).decode(encode(old, "{a: [{x: 1, y: 2}, null]}"));

    assertThat(row.toString()).isEqualTo("{b: [{x: 1, #2: 0x0504}, null]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      struct<1: x string, 2: s string>   | struct<1: x string, 2: y string> | {x: a, s: b} | {x: "a"}
      struct<1: x int, 2: y int>         | struct<1: y int, 2: x int>       | {x: 1, y: 2} | {y: 2, x: 1}
      struct<1: x int, 2: s int>         | struct<1: x int, 2: y string>    | {x: 1, s: 5} | {x: 1}
      struct<1: g struct<1: s string>>   | struct<1: g struct<1: n bigint>> | {g: {s: b}}  | {g: {}}
      array<struct<1: x int, 2: s int>>  | array<struct<1: x int, 2: y int>> | [{s: 5}]    | [{}]
      """)
  void structsThatWereJoinedMatchByNameAndLendNoIds(
      String before, String after, String value, String expected) {
    String fields = "1: a %s until 2, 2: b %s since 2 until 3, 3: b %<s since 3 from 2 + 1";
    History joined = History.parse("t v3 { " + fields.formatted(before, after) + " }");
    History old = History.parse("t v1 { 1: a " + before + " }");

    assertThat(text(joined, encode(old, "{a: " + value + "}"))).isEqualTo("{b: " + expected + "}");
    Agreement.assertRelaysAsThePlanReads(Row.codec(joined), List.of(old), new Random(1));
  }

  @Test
  void aFieldSetToNullDoesNotShowItsOlderValueAgain() {
    Row row = Row.codec(V2).decode(encode(V1, "{user: ann, debug: d}")).set("USER_NAME", null);

    assertThat(text(V1, Row.codec(V2).encode(row))).isEqualTo("{debug: \"d\"}");
  }

  @Test
  void keysThatDifferOnlyInJavaAreRefused() {
    Row row = Row.of(History.parse("t v1 { 1: m map<bigint, int>, 2: s struct<1: x int> }"));

    assertThatThrownBy(() -> row.set("m", Map.of(1, 1, 1L, 2)))
        .hasMessageStartingWith("field m has two keys that are the same once stored");
    assertThatThrownBy(() -> row.set("s", Map.of("x", 1, "X", 2)))
        .hasMessageStartingWith("field s.x is given twice");
    assertThat(row.set("m", Map.of(1, 1, 2L, 2)).get("m")).isEqualTo(Map.of(1L, 1, 2L, 2));
  }

  @Test
  void keysThatDifferOnlyInIllFormedBytesAreNotMerged() {
    History history = History.parse("t v1 { 1: m map<string, tinyint not null> }");
    byte[] distinct = {0x1b, 2, (byte) 0x83, 1, -1, 7, 1, -2, 8, 0};
    byte[] repeated = {0x1b, 2, (byte) 0x83, 1, 'k', 7, 1, 'k', 8, 0};

    assertThatThrownBy(() -> Row.codec(history).decode(distinct).get("m"))
        .hasMessageContainingAll("field m", "not UTF-8");
    assertThat(Row.codec(history).decode(repeated).get("m")).isEqualTo(Map.of("k", (byte) 8));
  }

  @Test
  void aPlainWordMayStartWithNullAndANumberHaveSpareDigits() {
    History history = History.parse("t v1 { 1: s string, 2: d double, 3: f float, 4: n int }");

    assertThat(Row.parse(history, "{s: nullable, d: 0.10000000000000001, f: 0.10, n: null}"))
        .hasToString("{s: \"nullable\", d: 0.1, f: 0.1}");
    assertThat(Row.parse(history, "{d: 5.684341886080802e-14}").get("d")).isEqualTo(0x1p-44);
  }

  @Test
  void constantsOutliveClear() {
    Row row = Row.withConstants(Row.of(V2).set("geo", Map.of("city", "Oslo")));

    assertThat(row.set("status", 200).set("geo", null)).hasToString("{status: 200}");
    assertThat(row.clear().set("user_name", "bo"))
        .hasToString("{user_name: \"bo\", geo: {city: \"Oslo\"}}");
  }

  @Test
  void aWrongNameOrTypeIsRefusedWhenItIsSet() {
    Row row = Row.of(V1).set("status", 1);

    assertThatThrownBy(() -> row.newStruct("geo").set("town", "x"))
        .hasMessage("field geo has no field town; its fields are [city]");
    assertThatThrownBy(() -> row.set("geo", Map.of("city", 7)))
        .hasMessage("field geo.city is string and takes String, not Integer");
    assertThatThrownBy(() -> row.set("status", 1L << 31))
        .hasMessageStartingWith("field status is int, which cannot hold 2147483648 exactly");
    assertThatThrownBy(() -> row.get("status", String.class))
        .hasMessageStartingWith("field status holds a value of class Integer, which String cannot");
    assertThatThrownBy(() -> Row.codec(V2).encode(row))
        .hasMessageContaining("a Row of another schema or version");
    assertThat(row).hasToString("{status: 1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      decimal(4,2)        | 1.005                             | cannot hold 1.005 exactly
      decimal(4,2)        | 1E+999999999                      | cannot hold 1E+999999999 exactly
      varchar(2)          | abc                               | cannot hold 'abc' exactly
      timestamp(3)        | "2024-01-01T00:00:00.0001Z"       | cannot hold 2024-01-01T00:00:00.000100Z
      string              | "\\ud800"                         | half of a surrogate pair
      array<int not null> | [null]                            | a NULL entry
      float               | 1e39                              | 1e39 is not of type float
      float               | 16777217                          | 16777217 is not of type float
      double              | 9007199254740993                  | is not of type double
      double              | 1e-999                            | 1e-999 is not of type double
      timestamp           | "2016-12-31T23:59:60Z"            | is not of type timestamp
      struct<1: x int>    | {x: 1, X: null}                   | X is given twice
      map<string, int>    | {k: 1, k: 2}                      | k is given twice
      map<char(2), int>   | {"k": 1, "k ": 2}                 | two keys that are the same once stored
      map<binary, int>    | {0x01: 1, 0x01: 2}                | two keys that are the same once stored
      map<decimal(3,2), int> | {1.0: 1, 1.00: 2}              | two keys that are the same once stored
      boolean             | yes                               | yes is not of type boolean
      array<int>          | [1 2]                             | at character 8: expected ]
      """)
  void aValueThatWouldChangeIsRefused(String type, String value, String message) {
    assertThatThrownBy(
            () -> Row.parse(History.parse("t v1 { 1: a " + type + " }"), "{a: " + value + "}"))
        .hasMessageContainingAll("field a", message);
  }
}
