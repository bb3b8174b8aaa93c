package io.tulip.serde.row;

import io.tulip.core.Memo;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.serde.table.HiveTypes;
import io.tulip.serde.table.StoredColumns;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * Rows are described by Hive's own standard inspectors. Those are settable and shared, so Hive and
 * Spark copy nothing between partitions, and can convert a partition in another format to them.
 */
public final class Inspectors {
  private static final Memo<View, ObjectInspector> BY_VIEW = new Memo<>(Inspectors::describe);

  private Inspectors() {}

  public static ObjectInspector of(View view) {
    return BY_VIEW.apply(view);
  }

  public static ObjectInspector of(StoredColumns columns) {
    return row(columns.names(), columns.types(), columns.comments());
  }

  private static ObjectInspector describe(View view) {
    List<Field> fields = view.columns().fields();
    return row(
        fields.stream().map(Field::key).toList(),
        fields.stream().map(field -> HiveTypes.toHive(field.type())).toList(),
        fields.stream().<@Nullable String>map(Field::comment).toList());
  }

  private static ObjectInspector row(
      List<String> names, List<TypeInfo> types, List<@Nullable String> comments) {
    List<ObjectInspector> inspectors =
        types.stream().map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo).toList();
    // Hive shows a missing comment as "from deserializer".
    List<String> shown = comments.stream().map(text -> text == null ? "" : text).toList();
    return ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors, shown);
  }
}
