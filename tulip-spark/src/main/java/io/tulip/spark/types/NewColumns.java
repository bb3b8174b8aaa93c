package io.tulip.spark.types;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields, at any depth, that one column list has and another lacks.
 *
 * @param all the known fields as they are, followed in each struct by the new ones
 */
public record NewColumns(List<String> paths, StructType all) {
  public static NewColumns of(StructType known, StructType given) {
    List<String> paths = new ArrayList<>();
    return new NewColumns(paths, join("", known, given, paths));
  }

  private static StructType join(
      String parent, StructType known, StructType given, List<String> paths) {
    Map<String, Field> fields = new LinkedHashMap<>();
    known.fields().forEach(field -> fields.put(field.key(), field));
    for (Field field : given.fields()) {
      Field match = fields.putIfAbsent(field.key(), field);
      StructType inner = field.type().innerStruct();
      if (match == null) {
        paths.add(field.path(parent));
      } else if (inner != null) {
        fields.put(
            field.key(), match.mapStruct(own -> join(field.path(parent), own, inner, paths)));
      }
    }
    return new StructType(List.copyOf(fields.values()));
  }
}
