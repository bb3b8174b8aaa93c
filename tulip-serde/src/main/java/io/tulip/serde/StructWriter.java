package io.tulip.serde;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.WireBuffer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Writes a struct's fields in ID order. They match by position: Hive's names are _col0 and so on.
 */
final class StructWriter extends ValueWriter {
  private final StructObjectInspector inspector;
  private final boolean isStandard;
  private final Slot[] slots;

  private record Slot(int id, int position, StructField source, ValueWriter writer) {}

  StructWriter(String path, StructType type, StructObjectInspector inspector) {
    super(type);
    this.inspector = inspector;
    this.isStandard = inspector.getClass() == StandardStructObjectInspector.class;
    List<? extends StructField> sources = inspector.getAllStructFieldRefs();
    slots = new Slot[sources.size()];
    for (int i = 0; i < slots.length; i++) {
      Field field = type.fields().get(i);
      StructField source = sources.get(i);
      slots[i] =
          new Slot(
              field.id(),
              i,
              source,
              of(field.path(path), field.type(), source.getFieldObjectInspector()));
    }
    Arrays.sort(slots, Comparator.comparingInt(Slot::id));
  }

  @Override
  boolean write(Object struct, WireBuffer out) {
    // The standard inspector would work out for every field what kind of object the struct is.
    @Nullable Object[] array =
        isStandard && struct instanceof Object[] own && own.length == slots.length ? own : null;
    AbstractList<?> list =
        isStandard && struct instanceof AbstractList<?> own && own.size() == slots.length
            ? own
            : null;
    int previousId = 0;
    for (Slot slot : slots) {
      Object value =
          array != null
              ? array[slot.position]
              : list != null
                  ? list.get(slot.position)
                  : inspector.getStructFieldData(struct, slot.source);
      if (slot.writer.writeField(previousId, slot.id, value, out)) {
        previousId = slot.id;
      }
    }
    out.writeStop();
    return true;
  }
}
