package io.tulip.core.row;

import static io.tulip.core.testing.Schemas.view;
import static io.tulip.core.testing.Thrift.binary;
import static io.tulip.core.testing.Thrift.bool;
import static io.tulip.core.testing.Thrift.field;
import static io.tulip.core.testing.Thrift.float64;
import static io.tulip.core.testing.Thrift.i16;
import static io.tulip.core.testing.Thrift.i32;
import static io.tulip.core.testing.Thrift.i64;
import static io.tulip.core.testing.Thrift.i8;
import static io.tulip.core.testing.Thrift.list;
import static io.tulip.core.testing.Thrift.map;
import static io.tulip.core.testing.Thrift.set;
import static io.tulip.core.testing.Thrift.string;
import static io.tulip.core.testing.Thrift.struct;
import static io.tulip.core.testing.Thrift.uuid;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tulip.core.CorruptDataException;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Reading;
import io.tulip.core.testing.SkipCounts;
import io.tulip.core.testing.Thrift;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows as other Thrift writers make them, read bare and through a file. */
class RowsTest {
  private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

  private final SkipCounts skipped = new SkipCounts();

  @Property(tries = 300, seed = "1")
  void randomRowsReadAsLibthriftWroteThem(@ForAll long seed, @ForAll Reading reading) {
    Random random = new Random(seed);
    View view = View.of(new RandomTypes(random).history(3));
    List<List<Object>> rows = new RandomValues(random).rows(view.columns(), 20);
    SkipCounts none = new SkipCounts();

    assertThat(reading.read(view, none, OracleWriter.writeAll(view.columns(), rows)))
        .isEqualTo(rows);
    assertThat(none.unknown).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void valuesThatLookLikeNothingStayThemselves(Reading reading) {
    View view = view(1, "1: n int, 2: b boolean, 3: s string, 4: d double, 5: f float");
    assertRoundTrip(
        reading,
        view,
        row(0L, false, "", -0.0, -0.0f),
        row(null, null, null, null, null),
        row(0L, false, "", 0.0, 0.0f),
        row(null, true, null, Double.NaN, Float.NaN),
        row(-1L, null, "x", Double.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY));
  }

  @ParameterizedTest
  @EnumSource
  void emptyAndNullPartsStayThemselves(Reading reading) {
    View view = view(1, "1: a array<int>, 2: m map<string, int>, 3: s struct<1: x int, 2: y int>");
    assertRoundTrip(
        reading,
        view,
        row(row(1L, null, 3L), Collections.singletonMap("Ab", null), row(null, null)),
        row(List.of(), Map.of(), row(1L, null)),
        row(null, null, null));
  }

  @ParameterizedTest
  @EnumSource
  void typesMayNestToTheLimit(Reading reading) {
    View view = view(1, "1: a " + "array<".repeat(64) + "int" + ">".repeat(64));
    Object value = 7L;
    for (int depth = 0; depth < 64; depth++) {
      value = row(value, null);
    }
    assertRoundTrip(reading, view, row(value));
  }

  @ParameterizedTest
  @EnumSource
  void booleanListsReadInEveryDialect(Reading reading) {
    View view = view(1, "1: a array<boolean not null>");
    for (String row :
        List.of("19 21 01 02 00", "19 22 01 02 00", "19 21 01 00 00", "19 22 01 00 00")) {
      assertThat(reading.read(view, HEX.parseHex(row))).containsExactly(List.of(true, false));
    }
  }

  @ParameterizedTest
  @EnumSource
  void setsReadAsArrays(Reading reading) {
    List<byte[]> rows =
        List.of(
            struct(field(1, set(TType.I32, List.of(i32(1), i32(2))))).toBytes(),
            struct(field(1, list(TType.I32, List.of(i32(3))))).toBytes(),
            struct(field(1, list(TType.STRING, List.of()))).toBytes());

    assertThat(reading.read(view(1, "1: a array<int not null>"), skipped, rows))
        .containsExactly(row(row(1L, 2L)), row(row(3L)), row(List.of()));
  }

  @ParameterizedTest
  @EnumSource
  void fieldsComeInAnyOrderAndTheLastDuplicateWins(Reading reading) {
    Thrift first = struct(field(1, i32(1)), field(2, i32(2)));
    Thrift last = struct(field(2, i32(3)), field(2, i32(4)));
    byte[] row =
        struct(field(3, first), field(1, bool(true)), field(3, last), field(1, bool(false)))
            .toBytes();

    assertThat(reading.read(view(1, "1: b boolean, 3: s struct<1: x int, 2: y int>"), row))
        .containsExactly(false, row(null, 4L));
  }

  @ParameterizedTest
  @EnumSource
  void anOverwrittenDuplicateMayHaveAnyWireType(Reading reading) {
    byte[] row = struct(field(1, string("x")), field(1, i32(7))).toBytes();

    assertThat(reading.read(view(1, "1: n int"), row)).containsExactly(7L);
  }

  @ParameterizedTest
  @EnumSource
  void unknownIdsOfEveryWireTypeAreSkippedAndCounted(Reading reading) {
    List<Thrift> strangers =
        List.of(
            bool(true),
            bool(false),
            i8(1),
            i16(1),
            i32(1),
            i64(1),
            float64(1),
            string("x"),
            uuid(new UUID(1, 2)),
            list(TType.BOOL, List.of(bool(false))),
            set(TType.I32, List.of(i32(1))),
            map(TType.STRING, TType.STRUCT, List.of(string("k"), struct())),
            struct(field(1, bool(true))));
    List<byte[]> rows =
        strangers.stream()
            .map(
                stranger ->
                    struct(
                            field(1, stranger),
                            field(2, struct(field(1, stranger), field(2, bool(false)))),
                            field(99, stranger))
                        .toBytes())
            .toList();

    assertThat(reading.read(view(1, "2: s struct<2: b boolean>"), skipped, rows))
        .hasSize(13)
        .containsOnly(row(row(false)));
    assertThat(skipped.unknown).isEqualTo(Map.of("#1", 13L, "s#1", 13L, "#99", 13L));
  }

  @ParameterizedTest
  @EnumSource
  void anUnknownIdCountsOnceInARowThatIsOutOfOrder(Reading reading) {
    byte[] row = struct(field(9, i32(0)), field(1, i32(7))).toBytes();

    assertThat(reading.read(view(1, "1: n int"), skipped, List.of(row))).containsExactly(row(7L));
    assertThat(skipped.unknown).isEqualTo(Map.of("#9", 1L));
  }

  @ParameterizedTest
  @EnumSource
  void retiredIdsAndMetadataAreNotUnknown(Reading reading) {
    byte[] row = struct(field(1, i32(1)), field(2, i32(2)), field(32_767, struct())).toBytes();

    assertThat(reading.read(view(2, "1: a int until 2, 2: b int"), skipped, List.of(row)))
        .containsExactly(row(2L));
    assertThat(skipped.unknown).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aWrongWireTypeIsAnErrorThatNamesTheField(Reading reading) {
    View view = view(1, "1: geo struct<1: lat double, 2: tags array<string not null>>");
    byte[] scalar = struct(field(1, struct(field(1, i32(1))))).toBytes();
    byte[] element = struct(field(1, struct(field(2, list(TType.I64, List.of(i64(1))))))).toBytes();

    assertThatThrownBy(() -> reading.read(view, scalar))
        .isInstanceOf(CorruptDataException.class)
        .hasMessageContaining("field geo.lat arrived as Thrift i32 where its history says double");
    assertThatThrownBy(() -> reading.read(view, element))
        .hasMessageContaining("field geo.tags arrived as Thrift i64 where its history says binary");
  }

  @ParameterizedTest
  @CsvSource({
    "'', the bytes end too early",
    "15 02, the bytes end too early",
    "27 00 00 00, the bytes end too early",
    "15 02 00 00, 1 bytes follow the end",
    "1e 00, Thrift has no type 14",
    "15 80 80 80 80 10 00, an i32 is out of range",
    "26 ff ff ff ff ff ff ff ff ff 02 00, a number has more than 64 bits",
    "01 fe ff 03 11 00, a field ID is out of range",
    "29 11 03 00, a boolean is 3",
    "38 ff ff ff ff 07 00, a length of 2147483647 is more than the bytes left",
    "49 f5 80 94 eb dc 03 00, a length of 1000000000 is more than the bytes left",
    "5b 80 94 eb dc 03 55 00, a length of 1000000000 is more than the bytes left"
  })
  void malformedRowsAreRefused(String hex, String problem) {
    View view =
        view(1, "1: n int, 3: s string, 4: a array<int not null>, 5: m map<int, int not null>");
    for (Reading reading : Reading.values()) {
      assertThatThrownBy(() -> reading.read(view, HEX.parseHex(hex)))
          .isInstanceOf(CorruptDataException.class)
          .hasMessageContainingAll("malformed at byte", problem);
    }
  }

  @ParameterizedTest
  @EnumSource
  void bottomlessNestingIsRefused(Reading reading) {
    for (int header : new int[] {0x1c, 0x19}) {
      byte[] row = new byte[100_000];
      Arrays.fill(row, (byte) header);

      assertThatThrownBy(() -> reading.read(view(1, "2: n int"), row))
          .hasMessageContaining("values nest deeper than the limit of 64");
    }
  }

  @ParameterizedTest
  @MethodSource
  void aValueOutsideItsDeclaredTypeIsAnError(String type, Thrift value) {
    for (Reading reading : Reading.values()) {
      assertThatThrownBy(
              () -> reading.read(view(1, "1: a " + type), struct(field(1, value)).toBytes()))
          .hasMessageContaining("field a holds a value that is not a " + type);
    }
  }

  static Stream<Arguments> aValueOutsideItsDeclaredTypeIsAnError() {
    return Stream.of(
        arguments("float", float64(1e300)),
        arguments("decimal(3,1)", i64(-1000)),
        arguments("decimal(18,0)", i64(Long.MIN_VALUE)),
        arguments("decimal(19,0)", binary(BigInteger.TEN.pow(19).toByteArray())),
        arguments("decimal(19,0)", binary(new byte[0])),
        arguments("varchar(2)", string("日本語")),
        arguments("char(2)", string("a b")),
        arguments("timestamp", struct(field(2, i16(1)))),
        arguments("timestamp", struct(field(1, i64(0)), field(2, i16(1000)))));
  }

  @ParameterizedTest
  @EnumSource
  void charsLoseTheirPaddingAndFloatsTheirExtraDigits(Reading reading) {
    byte[] row = struct(field(1, string("ab      ")), field(2, float64(0.1))).toBytes();
    View view = view(2, "1: c char(4), 2: f float until 2, 3: f double since 2 from 2");

    assertThat(reading.read(view, row)).containsExactly("ab", (double) 0.1f);
  }

  private void assertRoundTrip(Reading reading, View view, List<?>... rows) {
    assertThat(reading.read(view, skipped, OracleWriter.writeAll(view.columns(), List.of(rows))))
        .isEqualTo(List.of(rows));
  }
}
