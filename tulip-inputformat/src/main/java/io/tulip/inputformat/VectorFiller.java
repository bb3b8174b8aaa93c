package io.tulip.inputformat;

import io.tulip.core.plan.Projection;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Bytes;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Copies a vector into one of Hive's that has been reset. */
interface VectorFiller {
  /** Copies all but the NULLs, into a vector that is large enough. */
  void fillValues(Vector from, ColumnVector to);

  default void fill(Vector from, ColumnVector to) {
    if (to.isNull.length < from.size) {
      to.ensureSize(Bytes.grownLength(to.isNull.length, from.size), false);
    }
    if (from.mayHaveNulls) {
      System.arraycopy(from.nulls, 0, to.isNull, 0, from.size);
      to.noNulls = false;
    }
    fillValues(from, to);
  }

  static VectorFiller of(Type type, Projection projection) {
    if (type instanceof StructType struct) {
      return ofStruct(struct, projection);
    }
    if (type instanceof ArrayType array) {
      VectorFiller elements = of(array.element(), projection);
      return (from, to) ->
          elements.fill(fillOffsets(from, to).child(0), ((ListColumnVector) to).child);
    }
    if (type instanceof MapType map) {
      VectorFiller keys = of(map.key(), projection);
      VectorFiller values = of(map.value(), projection);
      return (from, to) -> {
        ContainerVector maps = fillOffsets(from, to);
        keys.fill(maps.child(0), ((MapColumnVector) to).keys);
        values.fill(maps.child(1), ((MapColumnVector) to).values);
      };
    }
    return ScalarFillers.of((ScalarType) type);
  }

  private static VectorFiller ofStruct(StructType struct, Projection projection) {
    @Nullable VectorFiller[] fillers = new VectorFiller[struct.fields().size()];
    for (int i = 0; i < fillers.length; i++) {
      Field field = struct.fields().get(i);
      Projection inner = projection.field(field);
      fillers[i] = inner == null ? null : of(field.type(), inner);
    }
    return (from, to) -> {
      ColumnVector[] fields = ((StructColumnVector) to).fields;
      for (int i = 0; i < fillers.length; i++) {
        VectorFiller filler = fillers[i];
        if (filler != null) {
          filler.fill(((StructVector) from).child(i), fields[i]);
        } else {
          fields[i].isRepeating = true;
          fields[i].noNulls = false;
          fields[i].isNull[0] = true;
        }
      }
    };
  }

  private static ContainerVector fillOffsets(Vector from, ColumnVector to) {
    ContainerVector containers = (ContainerVector) from;
    MultiValuedColumnVector target = (MultiValuedColumnVector) to;
    int[] offsets = containers.offsets;
    long[] starts = target.offsets;
    long[] lengths = target.lengths;
    for (int i = 0, size = from.size; i < size; i++) {
      starts[i] = offsets[i];
      lengths[i] = (long) offsets[i + 1] - offsets[i];
    }

    target.childCount = containers.entryCount();
    return containers;
  }
}
