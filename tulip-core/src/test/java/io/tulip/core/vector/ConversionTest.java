package io.tulip.core.vector;

import static io.tulip.core.testing.Schemas.type;
import static io.tulip.core.testing.Schemas.view;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tulip.core.plan.Plan;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.sink.Slot;
import io.tulip.core.testing.ModelCasts;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.SkipCounts;
import io.tulip.core.testing.Values;
import io.tulip.core.wire.WireBuffer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tinyint             | bigint           | true
      int                 | smallint         | false
      smallint            | float            | true
      int                 | float            | false
      int                 | double           | true
      bigint              | double           | false
      float               | double           | true
      double              | float            | false
      int                 | decimal(12,2)    | true
      int                 | decimal(11,2)    | false
      bigint              | decimal(19,0)    | true
      decimal(3,2)        | decimal(4,3)     | true
      decimal(3,2)        | decimal(3,3)     | false
      decimal(3,0)        | int              | false
      boolean             | int              | false
      char(3)             | varchar(3)       | true
      varchar(3)          | char(9)          | false
      string              | varchar(9)       | false
      string              | binary           | true
      binary              | string           | false
      date                | timestamp(3)     | true
      timestamp(6)        | timestamp        | true
      timestamp           | timestamp(6)     | false
      timestamp           | string           | true
      array<int not null> | array<bigint>    | true
      array<int>          | array<int not null> | false
      map<int, date>      | map<string, timestamp> | true
      int                 | array<int>       | false
      """)
  void aRetypeIsExactIfEveryValueFits(String from, String to, boolean exact) {
    assertThat(Retypes.isExact(type(from), type(to))).isEqualTo(exact);
  }

  /** Values are given and shown as text. An empty cell is NULL. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bigint        | -9223372036854775808 | decimal(21,2) | -9223372036854775808.00
      int           | -7                   | decimal(12,2) | -7.00
      float         | 0.1                  | double        | 0.10000000149011612
      date          | 1500-01-01           | timestamp     | 1500-01-01 00:00:00
      timestamp(3)  | 1969-12-31 23:59:59.5 | timestamp    | 1969-12-31 23:59:59.5
      bigint        | 127                  | tinyint       | 127
      bigint        | 128                  | tinyint       |
      bigint        | 9007199254740992     | double        | 9.007199254740992E15
      bigint        | 9007199254740993     | double        |
      double        | 3.0                  | int           | 3
      double        | 3.5                  | int           |
      double        | -0.0                 | int           |
      double        | NaN                  | int           |
      double        | NaN                  | float         | NaN
      double        | 0.1                  | float         |
      double        | 0.1                  | decimal(3,2)  | 0.10
      decimal(3,2)  | 0.10                 | float         | 0.1
      decimal(3,2)  | 3.14                 | decimal(3,1)  |
      int           | 1                    | boolean       | TRUE
      int           | 2                    | boolean       |
      string        | 42                   | int           | 42
      string        | 007                  | int           |
      string        | +1                   | int           |
      string        | 1                    | double        |
      string        | 1.5                  | decimal(3,2)  |
      string        | true                 | boolean       |
      string        | 2021-02-30           | date          |
      string        | 2021-02-03           | timestamp     |
      string        | 日本語               | varchar(3)    | 日本語
      string        | 日本語               | varchar(2)    |
      string        | 'a '                 | char(4)       |
      timestamp     | 2021-03-14 00:00:00  | date          | 2021-03-14
      timestamp     | 2021-03-14 00:00:00.000000001 | timestamp(6) |
      int           | 1                    | date          |
      date          | 1970-01-02           | int           |
      int           | 1                    | binary        |
      binary        | 1                    | int           |
      """)
  void aValueShowsIfItConvertsBack(String from, String value, String to, String shown) {
    assertThat(convert(value, "string", from)).isNotNull();
    assertThat(convert(convert(convert(value, "string", from), from, to), to, "string"))
        .isEqualTo(shown);
  }

  @ParameterizedTest
  @MethodSource
  void spellingsAreFixed(String type, Object value, String spelling) {
    assertThat(convert(value, type, "string")).isEqualTo(spelling);
    assertThat(convert(spelling, "string", type)).isEqualTo(value);
  }

  static Stream<Arguments> spellingsAreFixed() {
    return Stream.of(
        arguments("boolean", false, "FALSE"),
        arguments("decimal(38,38)", new BigDecimal("-1e-38"), "-0." + "0".repeat(37) + "1"),
        arguments("decimal(4,3)", new BigDecimal("3.140"), "3.140"),
        arguments("double", 9_999_999.0, "9999999.0"),
        arguments("double", 1e7, "1.0E7"),
        arguments("double", 0.001, "0.001"),
        arguments("double", 0.0001, "1.0E-4"),
        arguments("double", 2e23, "2.0E23"),
        arguments("double", Double.MIN_VALUE, "4.9E-324"),
        arguments("double", -0.0, "-0.0"),
        arguments("float", Float.NEGATIVE_INFINITY, "-Infinity"),
        arguments("date", LocalDate.of(1, 2, 3), "0001-02-03"),
        arguments("date", LocalDate.ofEpochDay(Integer.MIN_VALUE), "-5877641-06-23"),
        arguments("date", LocalDate.ofEpochDay(Integer.MAX_VALUE), "+5881580-07-11"),
        arguments(
            "timestamp(3)",
            LocalDateTime.parse("2021-03-14T02:30:00.120"),
            "2021-03-14 02:30:00.12"),
        arguments("timestamp(6)", micros(Long.MIN_VALUE), "-290308-12-21 19:59:05.224192"),
        arguments(
            "timestamp",
            micros(Long.MAX_VALUE).plusNanos(999),
            "+294247-01-10 04:00:54.775807999"));
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, Long.MAX_VALUE})
  void theFarthestTimesSurviveAFinerType(long micros) {
    assertThat(convert(micros(micros), "timestamp(6)", "timestamp")).isEqualTo(micros(micros));
  }

  @Test
  void aTimeThatIsTooFineOrTooFarIsNotWritten() {
    WireBuffer out = new WireBuffer();
    Slot micros = Slot.root(StructType.EMPTY).of(Field.of(1, "t", ScalarType.timestamp(6)));

    assertThat(micros.writeTime(0, 1, out.sink())).isFalse();
    assertThat(micros.writeTime(9_223_372_036_854L, 775_808_000, out.sink())).isFalse();
    assertThat(micros.writeTime(-9_223_372_036_855L, 224_191_000, out.sink())).isFalse();
    assertThat(micros.writeTime(Long.MIN_VALUE, 0, out.sink())).isFalse();
    assertThat(out.size()).isZero();
  }

  @Test
  void bytesThatAreNotUtf8AreNotText() {
    assertThat(convert(ByteBuffer.wrap(new byte[] {(byte) 0xff}), "binary", "string")).isNull();
  }

  @Test
  void oneMisfitMakesItsWholeContainerNull() {
    assertThat(convert(row("1", null), "array<string>", "array<int>")).isEqualTo(row(1L, null));
    assertThat(convert(row("1", "x"), "array<string>", "array<int>")).isNull();
    assertThat(convert(row(1L, null), "array<int>", "array<int not null>")).isNull();
    assertThat(convert(Map.of("x", 1L), "map<string, int>", "map<int, int>")).isNull();
    assertThat(convert(row(1L), "array<int>", "map<int, int>")).isNull();
  }

  @Test
  void aContainerThatBecomesNullKeepsNoEntries() {
    var converted =
        (ContainerVector) vectorOf(row("1", "x"), type("array<string>"), type("array<int>"));

    assertThat(converted.entryCount()).isZero();
  }

  @Property(tries = 3000, seed = "1")
  void everyPairOfScalarsConvertsAsTheModelSays(@ForAll long seed) {
    Random random = new Random(seed);
    ScalarType from = new RandomTypes(random).scalar();
    ScalarType to = new RandomTypes(random).scalar();
    for (int i = 0; i < 10; i++) {
      Object value = new RandomValues(random).value(from);
      Object converted = convert(value, from, to);

      assertThat(converted)
          .as("%s %s to %s", from, value, to)
          .isEqualTo(ModelCasts.convert(value, from, to));
      if (Retypes.isExact(from, to)) {
        assertThat(converted).isNotNull();
      }
    }
  }

  private static LocalDateTime micros(long micros) {
    return LocalDate.EPOCH.atStartOfDay().plus(micros, ChronoUnit.MICROS);
  }

  private static Object convert(Object value, String from, String to) {
    return convert(value, type(from), type(to));
  }

  private static Object convert(Object value, Type from, Type to) {
    return Values.at(to, vectorOf(value, from, to), 0);
  }

  private static Vector vectorOf(Object value, Type from, Type to) {
    View view = view(1, "1: a " + from);
    byte[] row = OracleWriter.write(view.columns(), row(value));
    Vector written =
        new RowDecoder(Plan.of(view), new SkipCounts()).decode(row, 0, row.length).child(0);
    return Conversion.between(from, to).apply(written);
  }
}
