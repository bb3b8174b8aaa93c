package io.tulip.serde.row;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.serde.table.HiveTypes;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;
import org.jspecify.annotations.Nullable;

/** Puts Hive's objects of one type into a sink, going through whatever inspector describes them. */
abstract class HiveWriter {
  final Slot slot;

  HiveWriter(Slot slot) {
    this.slot = slot;
  }

  static HiveWriter of(Slot slot, ObjectInspector inspector, Temporals temporals) {
    Type type = slot.type();
    if (inspector instanceof VoidObjectInspector) {
      return new HiveWriter(slot) {
        @Override
        boolean write(Object value, RowSink sink) {
          return false;
        }
      };
    }
    if (type instanceof StructType struct
        && inspector instanceof StructObjectInspector fields
        && struct.fields().size() == fields.getAllStructFieldRefs().size()) {
      return new StructWriter(slot, fields, temporals);
    }
    if (type instanceof ArrayType && inspector instanceof ListObjectInspector list) {
      return ofArray(slot, list, temporals);
    }
    if (type instanceof MapType && inspector instanceof MapObjectInspector pairs) {
      return ofMap(slot, pairs, temporals);
    }
    if (type instanceof ScalarType scalar
        && inspector instanceof PrimitiveObjectInspector from
        && HiveTypes.takes(scalar, from.getTypeInfo())) {
      return new ScalarWriter(slot, from, temporals);
    }
    throw new TulipException(
        "cannot write %s to %s, which is %s; cast the value"
            .formatted(
                inspector.getTypeName(),
                slot.path().isEmpty() ? "a row" : "column " + slot.path(),
                HiveTypes.toHive(type).getTypeName()));
  }

  /** Returns false, having written nothing, if the inspector finds the value NULL after all. */
  abstract boolean write(Object value, RowSink sink);

  private static HiveWriter ofArray(
      Slot array, ListObjectInspector inspector, Temporals temporals) {
    HiveWriter element = of(array.part(0), inspector.getListElementObjectInspector(), temporals);
    return new HiveWriter(array) {
      @Override
      boolean write(Object list, RowSink sink) {
        int size = inspector.getListLength(list);
        if (size < 0) {
          return false;
        }
        slot.beginArray(size, element.slot, sink);
        for (int i = 0; i < size; i++) {
          element.writePart(
              inspector.getListElement(list, i),
              "element, but its type says not null; retype it to allow NULL",
              sink);
        }
        slot.endContainer(sink);
        return true;
      }
    };
  }

  private static HiveWriter ofMap(Slot map, MapObjectInspector inspector, Temporals temporals) {
    HiveWriter key = of(map.part(0), inspector.getMapKeyObjectInspector(), temporals);
    HiveWriter value = of(map.part(1), inspector.getMapValueObjectInspector(), temporals);
    return new HiveWriter(map) {
      @Override
      boolean write(Object given, RowSink sink) {
        Map<?, ?> pairs = inspector.getMap(given);
        if (pairs == null) {
          return false;
        }
        slot.beginMap(pairs.size(), key.slot, value.slot, sink);
        for (Map.Entry<?, ?> pair : pairs.entrySet()) {
          key.writePart(
              pair.getKey(), "key, which a map cannot hold; filter it out or replace it", sink);
          value.writePart(
              pair.getValue(), "value, but its type says not null; retype it to allow NULL", sink);
        }
        slot.endContainer(sink);
        return true;
      }
    };
  }

  private void writePart(@Nullable Object value, String ifNull, RowSink sink) {
    if ((value == null || !write(value, sink)) && !slot.writeNull(sink)) {
      throw new TulipException("column " + slot.path() + " is given a NULL " + ifNull);
    }
  }
}
