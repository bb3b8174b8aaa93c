package io.tulip.spark.types;

import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a table's numbers the wider types that new rows bring, where no stored value would change.
 */
public final class Widening {
  private static final Set<Shape> NUMBERS = Set.of(Shape.INTEGER, Shape.FLOATING, Shape.DECIMAL);

  private Widening() {}

  public static StructType of(StructType known, StructType given) {
    Map<String, Field> byKey = given.byKey(1);
    List<Field> fields = new ArrayList<>();
    for (Field field : known.fields()) {
      Field match = byKey.get(field.key());
      fields.add(match == null ? field : field.withType(of(field.type(), match.type())));
    }
    return new StructType(fields);
  }

  private static Type of(Type known, Type given) {
    if (known instanceof StructType own && given instanceof StructType other) {
      return of(own, other);
    }
    if (known instanceof ArrayType own && given instanceof ArrayType other) {
      return new ArrayType(of(own.element(), other.element()), own.nullable());
    }
    if (known instanceof MapType own && given instanceof MapType other) {
      return new MapType(
          (ScalarType) of(own.key(), other.key()), of(own.value(), other.value()), own.nullable());
    }
    return (isNumber(known) && isNumber(given) && Retypes.isExact(known, given)) ? given : known;
  }

  private static boolean isNumber(Type type) {
    return type instanceof ScalarType scalar && NUMBERS.contains(scalar.shape());
  }
}
