package io.tulip.tables.hive;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Writes the SQL that looks for a value in a field at any depth.
 *
 * @param from the table, and a lateral view for each array and map on the way
 * @param value an expression for the values that have been reached
 * @param inside whether the field's own arrays and maps count only for what they hold
 * @param condition makes the test of a value
 */
record ValueProbe(
    String from, String value, int views, boolean inside, UnaryOperator<String> condition) {
  /** One for each field that has the wanted path; a name may hold a dot. */
  List<String> queries(String wanted, String path, Type type) {
    if (type instanceof ContainerType container && (inside || !path.equals(wanted))) {
      String elements = type instanceof ArrayType ? value : "map_values(" + value + ")";
      String view = " LATERAL VIEW explode(%s) v%d AS e".formatted(elements, views);
      return new ValueProbe(from + view, "v" + views + ".e", views + 1, inside, condition)
          .queries(wanted, path, container.parts().get(container.parts().size() - 1).type());
    }
    List<String> queries = new ArrayList<>();
    if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        if (wanted.startsWith(field.path(path))) {
          queries.addAll(
              new ValueProbe(from, value + "." + Sql.name(field.name()), views, inside, condition)
                  .queries(wanted, field.path(path), field.type()));
        }
      }
    } else if (path.equals(wanted)) {
      queries.add("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(from, condition.apply(value)));
    }
    return queries;
  }
}
