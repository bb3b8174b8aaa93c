package io.tulip.core.testing;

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
import static io.tulip.core.testing.Thrift.string;
import static io.tulip.core.testing.Thrift.struct;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.thrift.protocol.TType;

/** Writes {@link Values} as canonical rows with libthrift, and with none of Tulip's wire code. */
public final class OracleWriter {
  private OracleWriter() {}

  public static byte[] write(StructType columns, List<?> row) {
    return encode(columns, row).toBytes();
  }

  public static List<byte[]> writeAll(StructType columns, List<? extends List<?>> rows) {
    return rows.stream().map(row -> write(columns, row)).toList();
  }

  static byte wireType(Type type, boolean boxed) {
    if (boxed || type instanceof StructType) {
      return TType.STRUCT;
    }
    if (!(type instanceof ScalarType scalar)) {
      return type instanceof ArrayType ? TType.LIST : TType.MAP;
    }
    return switch (scalar.kind()) {
      case BOOLEAN -> TType.BOOL;
      case TINYINT -> TType.BYTE;
      case SMALLINT -> TType.I16;
      case INT, DATE -> TType.I32;
      case BIGINT -> TType.I64;
      case FLOAT, DOUBLE -> TType.DOUBLE;
      case STRING, VARCHAR, CHAR, BINARY -> TType.STRING;
      case DECIMAL -> scalar.precision() <= 18 ? TType.I64 : TType.STRING;
      case TIMESTAMP -> scalar.precision() == 9 ? TType.STRUCT : TType.I64;
    };
  }

  private static Thrift encode(Type type, Object value) {
    if (type instanceof ArrayType array) {
      return list(
          wireType(array.element(), array.nullable()),
          ((List<?>) value)
              .stream().map(element -> part(array.element(), array.nullable(), element)).toList());
    }
    if (type instanceof MapType map) {
      List<Thrift> parts = new ArrayList<>();
      for (Map.Entry<?, ?> pair : ((Map<?, ?>) value).entrySet()) {
        parts.add(encode(map.key(), pair.getKey()));
        parts.add(part(map.value(), map.nullable(), pair.getValue()));
      }
      return map(wireType(map.key(), false), wireType(map.value(), map.nullable()), parts);
    }
    return type instanceof StructType struct
        ? fields(struct, (List<?>) value)
        : scalar((ScalarType) type, value);
  }

  private static Thrift fields(StructType struct, List<?> values) {
    assertThat(values).as("values for %s", struct).hasSameSizeAs(struct.fields());
    List<Thrift.Member> members = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Field field = struct.fields().get(i);
      if (values.get(i) != null) {
        members.add(field(field.id(), encode(field.type(), values.get(i))));
      }
    }
    members.sort(Comparator.comparingInt(Thrift.Member::id));
    return struct(members);
  }

  private static Thrift part(Type type, boolean boxed, Object value) {
    if (!boxed) {
      return encode(type, value);
    }
    return value == null ? struct() : struct(field(1, encode(type, value)));
  }

  private static Thrift scalar(ScalarType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> bool((Boolean) value);
      case TINYINT -> i8(((Number) value).longValue());
      case SMALLINT -> i16(((Number) value).longValue());
      case INT -> i32(((Number) value).longValue());
      case BIGINT -> i64(((Number) value).longValue());
      case FLOAT -> float64(((Number) value).floatValue());
      case DOUBLE -> float64(((Number) value).doubleValue());
      case STRING, VARCHAR, CHAR -> string((String) value);
      case BINARY -> binary(value instanceof ByteBuffer buffer ? buffer.array() : (byte[]) value);
      case DECIMAL -> {
        BigInteger unscaled = ((BigDecimal) value).setScale(type.scale()).unscaledValue();
        yield type.precision() <= 18
            ? i64(unscaled.longValueExact())
            : binary(unscaled.toByteArray());
      }
      case DATE -> i32(((LocalDate) value).toEpochDay());
      case TIMESTAMP ->
          timestamp(type.precision(), ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
    };
  }

  private static Thrift timestamp(int digits, Instant time) {
    if (digits == 3) {
      return i64(time.toEpochMilli());
    }
    Thrift micros = i64(time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000);
    int nanos = time.getNano() % 1_000;
    if (digits == 6) {
      return micros;
    }
    return nanos == 0 ? struct(field(1, micros)) : struct(field(1, micros), field(2, i16(nanos)));
  }
}
