package io.tulip.udf;

import io.tulip.core.schema.Type;
import io.tulip.serde.table.HiveTypes;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A function that is ready to run: what it returns, and how, from a value that is not NULL. */
record Call(ObjectInspector result, Function<Object, @Nullable Object> body) {
  static final Call ALWAYS_NULL =
      new Call(PrimitiveObjectInspectorFactory.writableVoidObjectInspector, value -> null);

  /** A call whose body returns the type's standard writables. */
  static Call returning(Type type, Function<Object, @Nullable Object> body) {
    return new Call(
        TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(HiveTypes.toHive(type)), body);
  }
}
