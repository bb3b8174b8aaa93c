package io.tulip.serde;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;
import org.jspecify.annotations.Nullable;

/** Puts Hive objects of one type on the wire, going through whatever inspector describes them. */
abstract class ValueWriter {
  final int wireType;

  ValueWriter(Type type) {
    wireType = Wire.of(type);
  }

  static ValueWriter of(String path, Type type, ObjectInspector inspector) {
    if (inspector instanceof VoidObjectInspector) {
      return new ValueWriter(type) {
        @Override
        boolean write(Object value, WireBuffer out) {
          return false;
        }
      };
    }
    if (type instanceof StructType struct
        && inspector instanceof StructObjectInspector fields
        && struct.fields().size() == fields.getAllStructFieldRefs().size()) {
      return new StructWriter(path, struct, fields);
    }
    if (type instanceof ArrayType array && inspector instanceof ListObjectInspector list) {
      return ContainerWriters.ofArray(path, array, list);
    }
    if (type instanceof MapType map && inspector instanceof MapObjectInspector pairs) {
      return ContainerWriters.ofMap(path, map, pairs);
    }
    if (type instanceof ScalarType scalar && inspector instanceof PrimitiveObjectInspector from) {
      ScalarType.Kind given = HiveTypes.kindOf(from.getTypeInfo());
      if (given == scalar.kind() || (given != null && given.isText() && scalar.kind().isText())) {
        return new ScalarWriter(path, scalar, from);
      }
    }
    throw new TulipException(
        "cannot write %s to %s, which is %s; cast the value"
            .formatted(
                inspector.getTypeName(),
                path.isEmpty() ? "a row" : "column " + path,
                HiveTypes.toHive(type).getTypeName()));
  }

  /** Returns false, having written nothing, if the inspector finds the value NULL after all. */
  abstract boolean write(Object value, WireBuffer out);

  /** Writes a struct's field with its header, unless it is NULL. */
  final boolean writeField(int previousId, int id, @Nullable Object value, WireBuffer out) {
    if (value == null) {
      return false;
    }
    int start = out.size();
    out.writeField(previousId, id, wireType);
    if (!write(value, out)) {
      out.resize(start);
      return false;
    }
    if (wireType == Wire.BOOL) {
      out.foldBoolean(start);
    }
    return true;
  }
}
