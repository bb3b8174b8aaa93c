package io.tulip.core.testing;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Values as plain objects that {@code equals} compares: Boolean, Long for every integer, Float,
 * Double, BigDecimal at the type's scale, String, ByteBuffer, LocalDate, LocalDateTime, a List for
 * an array, a Map for a map, and for a struct or a row a List with one value for each field.
 */
public final class Values {
  private Values() {}

  /** As {@code List.of}, with NULLs. */
  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public static List<Object> list(Object... elements) {
    return Arrays.asList(elements);
  }

  public static Map<Object, Object> map(Object... keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  public static List<List<Object>> rows(StructType columns, StructVector batch) {
    return IntStream.range(0, batch.size).mapToObj(i -> fieldsAt(columns, batch, i)).toList();
  }

  /** One column of a batch. No other is decoded. */
  public static List<Object> column(StructType columns, StructVector batch, int index) {
    Type type = columns.fields().get(index).type();
    return IntStream.range(0, batch.size).mapToObj(i -> at(type, batch.child(index), i)).toList();
  }

  public static Object at(Type type, Vector vector, int index) {
    if (vector.isNull(index)) {
      if (vector instanceof ScalarVector scalars && scalars.values[index] != 0) {
        throw new AssertionError("a NULL must hold 0, since engines read it without a test");
      }
      return null;
    }
    if (type instanceof ScalarType scalar) {
      return scalarAt(scalar, vector, index);
    }
    if (type instanceof StructType struct) {
      return fieldsAt(struct, (StructVector) vector, index);
    }
    ContainerVector containers = (ContainerVector) vector;
    IntStream entries = IntStream.range(containers.offsets[index], containers.offsets[index + 1]);
    if (type instanceof ArrayType array) {
      return entries.mapToObj(i -> at(array.element(), containers.child(0), i)).toList();
    }
    MapType map = (MapType) type;
    Map<Object, Object> pairs = new LinkedHashMap<>();
    entries.forEach(
        i ->
            pairs.put(
                at(map.key(), containers.child(0), i), at(map.value(), containers.child(1), i)));
    return pairs;
  }

  private static List<Object> fieldsAt(StructType struct, StructVector vector, int index) {
    return IntStream.range(0, struct.fields().size())
        .mapToObj(i -> at(struct.fields().get(i).type(), vector.child(i), index))
        .toList();
  }

  private static Object scalarAt(ScalarType type, Vector vector, int index) {
    if (type.kind() == Kind.TIMESTAMP) {
      return LocalDateTime.ofEpochSecond(
          Timestamps.epochSecond(type, vector, index),
          Timestamps.nano(type, vector, index),
          ZoneOffset.UTC);
    }
    ScalarVector scalars = (ScalarVector) vector;
    long bits = scalars.values[index];
    return switch (type.kind()) {
      case BOOLEAN -> bits != 0;
      case FLOAT -> (float) scalars.doubleAt(index);
      case DOUBLE -> scalars.doubleAt(index);
      case DECIMAL ->
          new BigDecimal(
              type.isWideDecimal()
                  ? new BigInteger(scalars.bytesAt(index))
                  : BigInteger.valueOf(bits),
              type.scale());
      case STRING, VARCHAR, CHAR -> scalars.stringAt(index);
      case BINARY -> ByteBuffer.wrap(scalars.bytesAt(index));
      case DATE -> LocalDate.ofEpochDay(bits);
      default -> bits;
    };
  }
}
