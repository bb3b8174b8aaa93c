package io.tulip.serde;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/**
 * Writes a struct's fields in ID order. They match by position: Hive's names are _col0 and so on.
 */
final class StructWriter implements ValueWriter {
  private final StructObjectInspector inspector;
  private final Slot[] slots;

  private record Slot(int id, int wireType, StructField source, ValueWriter writer) {}

  StructWriter(String path, StructType type, StructObjectInspector inspector) {
    this.inspector = inspector;
    List<? extends StructField> sources = inspector.getAllStructFieldRefs();
    slots = new Slot[sources.size()];
    for (int i = 0; i < slots.length; i++) {
      Field field = type.fields().get(i);
      StructField source = sources.get(i);
      ValueWriter writer =
          ValueWriter.of(field.path(path), field.type(), source.getFieldObjectInspector());
      slots[i] = new Slot(field.id(), Wire.of(field.type()), source, writer);
    }
    Arrays.sort(slots, Comparator.comparingInt(Slot::id));
  }

  @Override
  public boolean write(Object struct, WireBuffer out) {
    int previousId = 0;
    for (Slot slot : slots) {
      Object value = inspector.getStructFieldData(struct, slot.source);
      if (slot.writer.writeField(previousId, slot.id, slot.wireType, value, out)) {
        previousId = slot.id;
      }
    }
    out.writeStop();
    return true;
  }
}
