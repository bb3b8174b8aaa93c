package io.tulip.serde;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.StructType;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A struct or a row as a list whose fields are decoded when Hive first asks for them. */
final class StructValue extends AbstractList<@Nullable Object> implements HiveValue, RandomAccess {
  private final HiveValue[] fields;
  private final boolean[] isContainer;
  // Hive asks again for each mention in a query, and a container is slow to fill.
  private final @Nullable Object[] containers;
  private final long[] filledAt;
  private long reads;
  private @Nullable StructVector vector;
  private int index;

  StructValue(StructType type) {
    int size = type.fields().size();
    fields = new HiveValue[size];
    isContainer = new boolean[size];
    for (int i = 0; i < size; i++) {
      fields[i] = HiveValue.of(type.fields().get(i).type());
      isContainer[i] = fields[i] instanceof ContainerValue;
    }
    containers = new Object[size];
    filledAt = new long[size];
  }

  @Override
  public Object read(Vector vector, int index) {
    if (this.vector != vector) {
      this.vector = (StructVector) vector;
    }
    this.index = index;
    reads++;
    return this;
  }

  @Override
  public @Nullable Object get(int field) {
    Vector values = requireNonNull(vector).child(field);
    if (!isContainer[field]) {
      return fields[field].readNullable(values, index);
    }
    if (filledAt[field] != reads) {
      containers[field] = fields[field].readNullable(values, index);
      filledAt[field] = reads;
    }
    return containers[field];
  }

  @Override
  public int size() {
    return fields.length;
  }
}
