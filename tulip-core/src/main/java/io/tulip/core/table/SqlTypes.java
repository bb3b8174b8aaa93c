package io.tulip.core.table;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Types as Hive and Spark spell them. SQL has one timestamp, and no {@code not null} in containers.
 */
public final class SqlTypes {
  private SqlTypes() {}

  public static String spell(Type type) {
    return spell(type, name -> name);
  }

  /** With each field's name passed through {@code quote}. */
  public static String spell(Type type, UnaryOperator<String> quote) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> quote.apply(field.key()) + ": " + spell(field.type(), quote))
          .collect(Collectors.joining(", ", "struct<", ">"));
    }
    if (type instanceof ContainerType container) {
      return container.parts().stream()
          .map(part -> spell(part.type(), quote))
          .collect(Collectors.joining(", ", type instanceof MapType ? "map<" : "array<", ">"));
    }
    return ((ScalarType) type).kind() == Kind.TIMESTAMP ? "timestamp" : type.toString();
  }
}
