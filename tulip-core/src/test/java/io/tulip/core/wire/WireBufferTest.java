package io.tulip.core.wire;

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
import static io.tulip.core.testing.Thrift.struct;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.JavaWriters;
import io.tulip.core.sink.Slot;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomThrift;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Thrift;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireBufferTest {
  private final WireBuffer out = new WireBuffer();

  @Test
  void writesIntegersOfEveryLengthAsLibthriftDoes() {
    for (int shift = 0; shift < Long.SIZE; shift++) {
      for (long value :
          new long[] {Long.MIN_VALUE >> shift, Long.MAX_VALUE >> shift, 1L << shift}) {
        out.writeInteger(Wire.I64, value);
        assertWrote(i64(value));
        out.writeInteger(Wire.I32, (int) value);
        assertWrote(i32(value));
        out.writeInteger(Wire.I16, (short) value);
        assertWrote(i16(value));
        out.writeInteger(Wire.I8, (byte) value);
        assertWrote(i8(value));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.0, -0.0, 1.5, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY})
  void writesDoublesAsLibthriftDoes(double value) {
    out.writeDouble(value);
    assertWrote(float64(value));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 128, 70_000})
  void writesBinaryAsLibthriftDoes(int length) {
    out.writeBinary(new byte[length]);
    assertWrote(binary(new byte[length]));
  }

  @ParameterizedTest
  @ValueSource(ints = {-9, 0, 1, 15, 16, 32_766})
  void writesFieldHeadersAsLibthriftDoes(int gap) {
    out.sink().putNumber(1, Wire.BOOL, 1);
    out.sink().putNumber(1 + gap, Wire.BOOL, 0);
    out.writeStop();
    assertWrote(struct(field(1, bool(true)), field(1 + gap, bool(false))));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 14, 15, 16, 200})
  void writesContainersAsLibthriftDoes(int size) {
    out.writeList(size, Wire.BOOL);
    IntStream.range(0, size).forEach(i -> out.writeInteger(Wire.BOOL, i % 2));
    assertWrote(
        list(TType.BOOL, IntStream.range(0, size).mapToObj(i -> bool(i % 2 == 1)).toList()));

    out.writeMap(size, Wire.I32, Wire.I64);
    IntStream.range(0, 2 * size).forEach(out::writeI64);
    assertWrote(
        map(TType.I32, TType.I64, IntStream.range(0, 2 * size).mapToObj(Thrift::i64).toList()));
  }

  @Property(tries = 200, seed = "1")
  void writesTimestampsAsTheOracleDoes(@ForAll long seed) {
    for (int digits = 3; digits <= 9; digits += 3) {
      ScalarType type = ScalarType.timestamp(digits);
      StructType columns = new StructType(List.of(Field.of(1, "a", type)));
      LocalDateTime time = (LocalDateTime) new RandomValues(new Random(seed)).value(type);
      out.clear();
      out.sink().add(Map.of("a", time), JavaWriters.of(Slot.root(columns)));

      assertThat(out.toByteArray()).isEqualTo(OracleWriter.write(columns, row(time)));
    }
  }

  @Property(tries = 100, seed = "2")
  void canonicalFormIsWhatLibthriftWritesInIdOrder(@ForAll long seed) {
    assertThat(new RandomThrift(seed, false).rows(20))
        .map(row -> Canonicalizer.canonicalize(row, 0, row.length))
        .containsExactlyElementsOf(new RandomThrift(seed, true).rows(20));
  }

  private void assertWrote(Thrift expected) {
    assertThat(out.toByteArray()).isEqualTo(expected.toBytes());
    out.clear();
  }
}
