package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.assertSameAsTwin;
import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.spark;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.History;
import io.tulip.core.storage.Place;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, from every writer. */
class ValuesIT {
  private static final Path GOLDEN =
      Engines.ROOT.resolve("tulip-core/src/test/resources/io/tulip/core/golden");
  private static final String COLUMNS =
      """
      (id int, flag boolean, i8 tinyint, i16 smallint, i64 bigint, f float, d double, d9 decimal(9,2),
       d19 decimal(19,0), d38 decimal(38,10), s string, v varchar(5), c char(4), bin binary, day date, ts timestamp,
       a array<int>, m map<string,decimal(20,2)>, st struct<ts:timestamp, c:char(3), deep:array<struct<x:double, y:map<int,array<string>>>>>)
      """;

  @BeforeAll
  static void writeWithHive() {
    hive("CREATE TABLE every_orc %s STORED AS ORC".formatted(COLUMNS));
    Engines.createCatalog(
        "writer",
        "hive",
        Map.of(
            "hive.timestamp-precision",
            "NANOSECONDS",
            "hive.non-managed-table-writes-enabled",
            "true"));
    trino(
        """
        INSERT INTO writer.default.every_orc VALUES
          (1, true, 127, 32767, 9223372036854775807, nan(), infinity(), 1234567.80, DECIMAL '9999999999999999999',
           DECIMAL '9999999999999999999999999999.9999999999', 'zé 日本 😀', '日本語', 'ab', X'00ff80', DATE '9999-12-31',
           TIMESTAMP '2021-03-14 02:30:00.123456789', ARRAY[1, NULL, 3], MAP(ARRAY['Ab'], ARRAY[CAST(NULL AS decimal(20,2))]),
           ROW(TIMESTAMP '1900-01-01 01:02:03.5', 'x', ARRAY[ROW(1.5e0, MAP(ARRAY[1], ARRAY[ARRAY['a', NULL]])), NULL])),
          (2, false, 0, 0, 0, 0, 0, 0, 0, 0, '', '', '', X'', DATE '1970-01-01', TIMESTAMP '1969-12-31 23:59:58.5',
           ARRAY[], MAP(), ROW(NULL, NULL, NULL)),
          (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
          (4, true, -128, -32768, -9223372036854775808, 0.1, nan(), -0.01, -1000000000000000000, -100.5,
           'short', 'abcde', 'abcd', X'7f', DATE '1600-01-01', TIMESTAMP '9999-12-31 23:59:59.999999999', ARRAY[NULL],
           MAP(ARRAY[''], ARRAY[-1.5]), ROW(NULL, '語', ARRAY[]))
        """);
    hive("CREATE TABLE every %s STORED AS TULIP".formatted(COLUMNS));
    hive("INSERT INTO every SELECT * FROM every_orc");
  }

  @Test
  void whatHiveWroteHasItsTwinsTypesAndValues() {
    assertSameAsTwin("every", "DESCRIBE {}");
    assertThat(assertSameAsTwin("every", "SELECT " + spelled("every") + " FROM {}")).hasSize(4);
    assertSameAsTwin(
        "every", "SELECT id, st.c, st.deep[1].y[1][1] FROM {} WHERE cardinality(st.deep) > 0");
  }

  @Test
  void eachValueIsFoundByEachComparison() {
    for (String line : trino("DESCRIBE every")) {
      String column = line.substring(0, line.indexOf('|'));
      if (!Set.of("a", "m", "st").contains(column)) {
        // A join brings the values as dynamic filters, and each operator makes another kind.
        for (String operator : List.of("=", "<", ">=")) {
          assertSameAsTwin(
              "every",
              "SELECT t.id, k.id FROM {} t JOIN (SELECT * FROM hive.default.every_orc WHERE id IN (2, 4)) k ON t.%s %s k.%1$s"
                  .formatted(column, operator));
        }
      }
    }
  }

  @Test
  void aTableWithoutAHistoryMatchesByName() {
    String files = trino("SELECT regexp_replace(\"$path\", '/[^/]*$') FROM every LIMIT 1").get(0);
    hive(
        "CREATE EXTERNAL TABLE named (extra int, s string COMMENT 'Text', id bigint, st struct<c:char(3)>, m map<string,decimal(20,2)>, v varchar(5))"
            + " STORED AS TULIP LOCATION '%s' TBLPROPERTIES ('tulip.match' = 'name')"
                .formatted(files));

    assertThat(trino("SELECT extra, s, id, st.c, m[''], v FROM named WHERE id = 4"))
        .containsExactly("null|short|4|語  |-1.50|abcde");
    assertThat(trino("DESCRIBE named")).contains("s|varchar||Text");
  }

  @Test
  void anInstantHasAZoneAndALocalTimeKeepsItsDigits() throws Exception {
    spark(
        "CREATE TABLE times (instant timestamp, digits timestamp_ntz, more array<timestamp>) USING tulip");
    // In Kolkata, while Trino is in Kathmandu and its client in Los Angeles.
    spark(
        "INSERT INTO times VALUES (timestamp'2021-03-14 08:00:00.000001', timestamp_ntz'2021-03-14 02:30:00', array(timestamp'1970-01-01 05:29:59.9995'))");

    assertThat(
            trino("SELECT to_iso8601(instant), to_iso8601(digits), to_iso8601(more[1]) FROM times"))
        .singleElement()
        .asString()
        .matches(
            "2021-03-14T02:30:00.0000010*Z\\|2021-03-14T02:30:00.0+\\|1969-12-31T23:59:59.99950*Z");
    assertThat(
            trino(
                "SELECT count(*) FROM times WHERE instant = TIMESTAMP '2021-03-14 03:30:00.000001 +01:00'"))
        .containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theGoldenFilesAreRead(int format) throws Exception {
    Path file = GOLDEN.resolve("format-" + format).resolve("types.tulip");
    History history = TulipFile.headerOf(Place.local(file)).orElseThrow().writer().history();
    String table = "golden" + format;
    Files.copy(file, Engines.createTable(table, history, "").resolve("rows"));

    assertThat(
            trino(
                "SELECT single, real, huge, padded, to_hex(bytes), day, millis, micros, nanos, \"inner\".deep[1].c['k'][1] FROM %s WHERE tiny = 127"
                    .formatted(table)))
        .containsExactly(
            "1.5|0.1|9999999999999999999999999999.9999999999|ab  |00FF|9999-12-31|2021-03-14 02:30:00.123 UTC"
                + "|2021-03-14 02:30:00.123456 UTC|2021-03-14 02:30:00.123456789 UTC|1500-01-01");
    assertThat(
            trino(
                "SELECT single, real, huge, CAST(day AS varchar), millis, micros, nanos FROM %s WHERE nanos < TIMESTAMP '1970-01-01 UTC' AND millis = TIMESTAMP '1969-12-31 23:59:59.5 UTC'"
                    .formatted(table)))
        .containsExactly(
            "NaN|-0.0|-0.0000000001|1582-10-10|1969-12-31 23:59:59.500 UTC|1969-12-31 23:59:59.999999 UTC|1969-12-31 23:59:59.999999999 UTC");
  }

  @Test
  void localTimesOfEachPrecisionKeepTheirDigitsAndOneThatTrinoLacksIsAnError() throws Exception {
    History history =
        History.parse(
            "t #00000001 v1 { 1: ms timestamp(3) attributes(zone = 'local'), 2: us timestamp(6) attributes(zone = 'local'), 3: far timestamp(3) }");
    Instant time = Instant.parse("1969-12-31T23:59:59.123Z");
    Engines.write(
        Engines.createTable("precise", history, "").resolve("rows"),
        history,
        10,
        Stream.of(
            Map.of(
                "ms",
                time,
                "us",
                time.plusNanos(456_000),
                "far",
                Instant.parse("+100000-01-01T00:00:00Z"))));

    assertThat(
            trino(
                "SELECT ms, us FROM precise WHERE ms = TIMESTAMP '1969-12-31 23:59:59.123' AND us > TIMESTAMP '1969-12-31 23:59:59.123455'"))
        .containsExactly("1969-12-31 23:59:59.123|1969-12-31 23:59:59.123456");
    assertThat(refusal("SELECT far FROM precise"))
        .contains("rows", "no timestamp as far away as +100000");
  }

  /** Each column as text that shows all of it. */
  private static String spelled(String table) {
    return trino("DESCRIBE " + table).stream()
        .map(line -> line.substring(0, line.indexOf('|')))
        .map(column -> column.equals("bin") ? "to_hex(bin)" : column)
        .collect(Collectors.joining(", "));
  }
}
