package io.tulip.serde.row;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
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
final class StructWriter extends HiveWriter {
  private final StructObjectInspector inspector;
  private final boolean isStandard;
  private final Member[] members;

  private record Member(int position, StructField source, HiveWriter writer) {}

  StructWriter(Slot slot, StructObjectInspector inspector, Temporals temporals) {
    super(slot);
    this.inspector = inspector;
    this.isStandard = inspector.getClass() == StandardStructObjectInspector.class;
    List<? extends StructField> sources = inspector.getAllStructFieldRefs();
    members = new Member[sources.size()];
    for (int i = 0; i < members.length; i++) {
      Field field = ((StructType) slot.type()).fields().get(i);
      StructField source = sources.get(i);
      members[i] =
          new Member(
              i, source, of(slot.of(field), source.getFieldObjectInspector(), temporals.of(field)));
    }
    Arrays.sort(members, Comparator.comparingInt(member -> member.writer.slot.id()));
  }

  @Override
  boolean write(Object struct, RowSink sink) {
    // The standard inspector would work out for every field what kind of object the struct is.
    @Nullable Object[] array =
        isStandard && struct instanceof Object[] own && own.length == members.length ? own : null;
    AbstractList<?> list =
        isStandard && struct instanceof AbstractList<?> own && own.size() == members.length
            ? own
            : null;
    slot.beginStruct(sink);
    for (Member member : members) {
      Object value =
          array != null
              ? array[member.position]
              : list != null
                  ? list.get(member.position)
                  : inspector.getStructFieldData(struct, member.source);
      if (value != null) {
        member.writer.write(value, sink);
      }
    }
    slot.endStruct(sink);
    return true;
  }
}
