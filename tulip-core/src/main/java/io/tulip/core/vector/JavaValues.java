package io.tulip.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as the Java classes that applications see. */
public final class JavaValues {
  private JavaValues() {}

  public static Class<?> classOf(ScalarType type) {
    return switch (type.shape()) {
      case BOOLEAN -> Boolean.class;
      case INTEGER, FLOATING -> fromScalar(type, type.domain().fromLong(0)).getClass();
      case DECIMAL -> BigDecimal.class;
      case TEXT -> String.class;
      case BINARY -> byte[].class;
      case DATE -> LocalDate.class;
      case TIMESTAMP -> Instant.class;
    };
  }

  /** An array is a list, and a struct a map from names to values, in column order. */
  public static @Nullable Object read(Type type, Vector vector, int index) {
    if (vector.isNull(index)) {
      return null;
    }
    if (type instanceof ScalarType scalar) {
      return fromScalar(scalar, Scalars.read(scalar.domain(), vector, index));
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        Vector child = ((StructVector) vector).child(entries.size());
        entries.put(field.name(), read(field.type(), child, index));
      }
      return entries;
    }
    ContainerVector parts = (ContainerVector) vector;
    IntStream range = IntStream.range(parts.offsets[index], parts.offsets[index + 1]);
    if (type instanceof MapType map) {
      range.forEach(
          i ->
              entries.put(
                  read(map.key(), parts.child(0), i), read(map.value(), parts.child(1), i)));
      return entries;
    }
    return range
        .<@Nullable Object>mapToObj(i -> read(((ArrayType) type).element(), parts.child(0), i))
        .toList();
  }

  /** The object that a {@link Domain} has for a Java value. */
  public static Object toScalar(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue();
    }
    if (value instanceof Number number) {
      return new BigDecimal(number.toString());
    }
    if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return value instanceof String text ? text.getBytes(UTF_8) : value;
  }

  private static Object fromScalar(ScalarType type, Object value) {
    return switch (type.shape()) {
      case BOOLEAN -> ((BigDecimal) value).signum() != 0;
      case INTEGER -> integer(type.wireType(), ((BigDecimal) value).longValue());
      case FLOATING ->
          ((FloatingDomain) type.domain()).isSingle()
              ? (Object) ((Double) value).floatValue()
              : value;
      case TEXT -> type.domain().spell(value);
      case DATE -> ((LocalDateTime) value).toLocalDate();
      case TIMESTAMP -> ((LocalDateTime) value).toInstant(ZoneOffset.UTC);
      case DECIMAL, BINARY -> value;
    };
  }

  private static Object integer(int wireType, long value) {
    return switch (wireType) {
      case Wire.I8 -> (byte) value;
      case Wire.I16 -> (short) value;
      case Wire.I32 -> (int) value;
      default -> value;
    };
  }
}
