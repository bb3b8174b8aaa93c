package io.tulip.core.schema;

import io.tulip.core.wire.Wire;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Pairs in the order written. Keys are never NULL; values that may be are boxed on the wire. */
public record MapType(ScalarType key, Type value, boolean nullable) implements ContainerType {
  @Override
  public List<Part> parts() {
    return List.of(new Part(key, false), new Part(value, nullable));
  }

  @Override
  public @Nullable StructType innerStruct() {
    return value.innerStruct();
  }

  @Override
  public int wireType() {
    return Wire.MAP;
  }

  @Override
  public Type mapStruct(UnaryOperator<StructType> change) {
    return new MapType(key, value.mapStruct(change), nullable);
  }

  @Override
  public String toString() {
    return "map<" + key + ", " + value + (nullable ? ">" : " not null>");
  }
}
