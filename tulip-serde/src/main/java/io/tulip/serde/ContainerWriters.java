package io.tulip.serde;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.MapType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** The {@link ValueWriter}s of arrays and maps. */
final class ContainerWriters {
  private ContainerWriters() {}

  static ValueWriter ofArray(String path, ArrayType type, ListObjectInspector inspector) {
    PartWriter element =
        new PartWriter(
            path,
            type.parts().get(0),
            inspector.getListElementObjectInspector(),
            "element, but its type says not null; retype it to allow NULL");
    return new ValueWriter(type) {
      @Override
      boolean write(Object array, WireBuffer out) {
        int size = inspector.getListLength(array);
        if (size < 0) {
          return false;
        }
        out.writeList(size, element.wireType());
        for (int i = 0; i < size; i++) {
          element.write(inspector.getListElement(array, i), out);
        }
        return true;
      }
    };
  }

  static ValueWriter ofMap(String path, MapType type, MapObjectInspector inspector) {
    PartWriter key =
        new PartWriter(
            path,
            type.parts().get(0),
            inspector.getMapKeyObjectInspector(),
            "key, which a map cannot hold; filter it out or replace it");
    PartWriter value =
        new PartWriter(
            path,
            type.parts().get(1),
            inspector.getMapValueObjectInspector(),
            "value, but its type says not null; retype it to allow NULL");
    return new ValueWriter(type) {
      @Override
      boolean write(Object map, WireBuffer out) {
        Map<?, ?> pairs = inspector.getMap(map);
        if (pairs == null) {
          return false;
        }
        out.writeMap(pairs.size(), key.wireType(), value.wireType());
        for (Map.Entry<?, ?> pair : pairs.entrySet()) {
          key.write(pair.getKey(), out);
          value.write(pair.getValue(), out);
        }
        return true;
      }
    };
  }

  /** Writes elements, keys or values, boxed if they may be NULL. */
  private static final class PartWriter {
    private final boolean boxed;
    private final ValueWriter writer;
    private final String refusal;

    PartWriter(String path, ContainerType.Part part, ObjectInspector inspector, String ifNull) {
      boxed = part.nullable();
      writer = ValueWriter.of(path, part.type(), inspector);
      refusal = "column " + path + " is given a NULL " + ifNull;
    }

    int wireType() {
      return boxed ? Wire.STRUCT : writer.wireType;
    }

    void write(@Nullable Object value, WireBuffer out) {
      if (boxed) {
        writer.writeField(0, Wire.BOXED_ID, value, out);
        out.writeStop();
      } else if (value == null || !writer.write(value, out)) {
        throw new TulipException(refusal);
      }
    }
  }
}
