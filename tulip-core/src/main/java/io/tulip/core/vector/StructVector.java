package io.tulip.core.vector;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Structs, or rows. Each child has this vector's size, and is NULL wherever the struct is. */
public final class StructVector extends NestedVector {
  StructVector(int fieldCount, @Nullable IntFunction<Vector> loader) {
    super(fieldCount, loader);
  }

  @Override
  public void fillNulls(int size) {
    super.fillNulls(size);
    fillChildrenWithNulls(size);
  }

  @Override
  void grow(int capacity) {}
}
