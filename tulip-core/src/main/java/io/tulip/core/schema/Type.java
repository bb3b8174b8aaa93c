package io.tulip.core.schema;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A column's type. {@code toString} spells it as the grammar does. */
public sealed interface Type permits ScalarType, ContainerType, StructType {
  /** Reads a type as version 1 of a history spells it, with IDs in its structs. */
  static Type parse(String text) {
    return new SchemaParser(text).typeAlone();
  }

  /** How its values are written. */
  int wireType();

  /** The struct that this type is, or holds through arrays and maps. There is at most one. */
  default @Nullable StructType innerStruct() {
    return null;
  }

  /** This type with its {@link #innerStruct} changed. */
  default Type mapStruct(UnaryOperator<StructType> change) {
    return this;
  }

  /** As {@code toString}, without what is inside structs. */
  default String brief() {
    return mapStruct(unused -> StructType.EMPTY).toString().replace("struct<>", "struct");
  }

  /** Equal but for what is inside structs, which have a history of their own. */
  default boolean sameShape(Type other) {
    UnaryOperator<StructType> hollow = unused -> StructType.EMPTY;
    return mapStruct(hollow).equals(other.mapStruct(hollow));
  }
}
