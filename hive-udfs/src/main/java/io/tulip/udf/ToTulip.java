package io.tulip.udf;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.serde.row.RowSerializer;
import io.tulip.serde.row.Temporals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Encodes a struct as a bare row. */
@Description(
    name = "to_tulip",
    value =
        "_FUNC_(struct, history) - Returns the struct as a Tulip row of the history's newest version",
    extended =
        """
        Fields match by name at every depth, and those left out are NULL. No metadata is added.
          > SELECT hex(_FUNC_(named_struct('n', 10), 't v1 { 1: n int }'));
          151400""")
public final class ToTulip extends TulipFunction {
  @Override
  Call prepare(Arguments arguments) {
    arguments.require(2, 2, "a struct and a history");
    StructType columns =
        (StructType) arranged("", arguments.history().columns(), arguments.first());
    RowSerializer serializer = new RowSerializer(columns, arguments.first(), Temporals.ENGINE);
    return Call.returning(ScalarType.of(ScalarType.Kind.BINARY), serializer::serialize);
  }

  /** The type with just the fields that are given, in their order, for a match by position. */
  private static Type arranged(String path, Type type, ObjectInspector given) {
    if (type instanceof ArrayType array && given instanceof ListObjectInspector list) {
      return new ArrayType(
          arranged(path, array.element(), list.getListElementObjectInspector()), array.nullable());
    }
    if (type instanceof MapType map && given instanceof MapObjectInspector pairs) {
      return new MapType(
          map.key(),
          arranged(path, map.value(), pairs.getMapValueObjectInspector()),
          map.nullable());
    }
    if (!(type instanceof StructType struct && given instanceof StructObjectInspector fields)) {
      return type;
    }
    Map<String, Field> left = new HashMap<>();
    struct.fields().forEach(field -> left.put(field.key(), field));
    List<Field> arranged = new ArrayList<>();
    for (StructField member : fields.getAllStructFieldRefs()) {
      Field field = left.remove(Field.key(member.getFieldName()));
      if (field == null) {
        throw new TulipException(
            "%s is given twice, or is not among the fields of %s: %s"
                .formatted(
                    member.getFieldName(),
                    path.isEmpty() ? "the row" : path,
                    struct.fields().stream().map(Field::name).toList()));
      }
      arranged.add(
          field.withType(
              arranged(field.path(path), field.type(), member.getFieldObjectInspector())));
    }
    return new StructType(arranged);
  }
}
