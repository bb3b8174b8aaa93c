package io.tulip.benchmarks.data;

import io.tulip.core.schema.History;
import io.tulip.serde.HiveTypes;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A table's schema and rows. The rows are the same on every call, in every JVM. */
public interface DataSet {
  static List<DataSet> all() {
    return List.of(new LineItems(), new WideLog(), new NestedLog());
  }

  String name();

  History history();

  /** What the two-column scan reads. */
  List<String> twoColumns();

  /** Each row holds the standard writables of {@link #type}. */
  List<Object> rows(int count);

  default StructTypeInfo type() {
    return (StructTypeInfo) HiveTypes.toHive(history().columns());
  }

  default StructObjectInspector inspector() {
    return (StructObjectInspector)
        TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type());
  }
}
