package io.tulip.core.vector;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Arrays, whose one child holds the elements, or maps, whose two hold the keys and values. */
public final class ContainerVector extends NestedVector {
  /**
   * Value {@code i} is the entries from {@code offsets[i]} up to {@code offsets[i + 1]}. A NULL has
   * none.
   */
  public int[] offsets = new int[1];

  ContainerVector(int partCount, @Nullable IntFunction<Vector> loader) {
    super(partCount, loader);
  }

  public int entryCount() {
    return offsets[size];
  }

  @Override
  public void fillNulls(int size) {
    super.fillNulls(size);
    Arrays.fill(offsets, 0, size + 1, 0);
    fillChildrenWithNulls(0);
  }

  @Override
  void grow(int capacity) {
    offsets = Arrays.copyOf(offsets, capacity + 1);
  }
}
