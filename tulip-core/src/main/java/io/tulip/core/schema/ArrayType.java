package io.tulip.core.schema;

import io.tulip.core.wire.Wire;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A list of values. Elements that may be NULL are boxed on the wire. */
public record ArrayType(Type element, boolean nullable) implements ContainerType {
  @Override
  public List<Part> parts() {
    return List.of(new Part(element, nullable));
  }

  @Override
  public @Nullable StructType innerStruct() {
    return element.innerStruct();
  }

  @Override
  public int wireType() {
    return Wire.LIST;
  }

  @Override
  public Type mapStruct(UnaryOperator<StructType> change) {
    return new ArrayType(element.mapStruct(change), nullable);
  }

  @Override
  public String toString() {
    return "array<" + element + (nullable ? ">" : " not null>");
  }
}
