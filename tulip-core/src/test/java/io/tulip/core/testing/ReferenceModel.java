package io.tulip.core.testing;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one version shows of another's rows, worked out value by value for {@link RandomHistories}.
 */
public final class ReferenceModel {
  /** Stands for a column's value that is newer than the reader and does not fit: an error. */
  public static final Object MISFIT = "(does not fit)";

  private final boolean writerIsNewer;
  private boolean misfit;

  private ReferenceModel(boolean writerIsNewer) {
    this.writerIsNewer = writerIsNewer;
  }

  /** {@code known} is the newest history at hand; it may be older than the row. */
  public static List<Object> show(History known, int readerVersion, History writer, List<?> row) {
    List<Object> shown = new ArrayList<>();
    for (Field column : known.fields().at(readerVersion).fields()) {
      ReferenceModel model = new ReferenceModel(writer.version() > readerVersion);
      Object value = model.show(known.fields(), column, writer.columns(), row);
      shown.add(model.misfit ? MISFIT : value);
    }
    return shown;
  }

  private Object show(StructType known, Field column, StructType written, List<?> values) {
    Map<Integer, Field> byId = known.byId();
    for (Field field :
        written.fields().stream().sorted(Comparator.comparingInt(Field::id).reversed()).toList()) {
      Object value = values.get(written.fields().indexOf(field));
      int newer = Math.max(field.id(), column.id());
      List<Type> route = route(byId, Math.min(field.id(), column.id()), newer);
      if (value == null || route.isEmpty()) {
        continue;
      }
      if (field.id() > column.id()) {
        Collections.reverse(route);
      }
      List<Type> steps = withoutDetours(route);
      for (int i = 1; i < steps.size() && value != null; i++) {
        value = convert(value, steps.get(i - 1), steps.get(i));
      }
      misfit |= value == null && writerIsNewer;
      return showInside(
          byId.get(newer).type().innerStruct(), column.type(), field.type().innerStruct(), value);
    }
    return null;
  }

  /** The types along the links from one ID up to another; none if they are not linked. */
  private static List<Type> route(Map<Integer, Field> fields, int older, int newer) {
    List<Type> route = new ArrayList<>();
    for (Field field = fields.get(older); field != null; field = successor(fields, field.id())) {
      route.add(field.type());
      if (field.id() == newer) {
        return route;
      }
    }
    return List.of();
  }

  private static Field successor(Map<Integer, Field> fields, int id) {
    return fields.values().stream()
        .filter(field -> field.from().contains(id))
        .findAny()
        .orElse(null);
  }

  /** From each type, goes on from where the route last has it. */
  private static List<Type> withoutDetours(List<Type> route) {
    List<String> shapes = route.stream().map(Type::brief).toList();
    List<Type> steps = new ArrayList<>();
    for (int i = 0; i < route.size(); i = shapes.lastIndexOf(shapes.get(i)) + 1) {
      steps.add(route.get(i));
    }
    return steps;
  }

  /** Null if the value does not fit. Leaves what is inside structs as it was written. */
  private static Object convert(Object value, Type from, Type to) {
    if (from instanceof ScalarType a && to instanceof ScalarType b) {
      return ModelCasts.convert(value, a, b);
    }
    if (from instanceof ArrayType a && to instanceof ArrayType b) {
      return convertAll((List<?>) value, a.element(), b.element(), b.nullable());
    }
    if (from instanceof MapType a && to instanceof MapType b) {
      Map<?, ?> pairs = (Map<?, ?>) value;
      List<Object> keys = convertAll(pairs.keySet(), a.key(), b.key(), false);
      List<Object> values = convertAll(pairs.values(), a.value(), b.value(), b.nullable());
      if (keys == null || values == null) {
        return null;
      }
      Map<Object, Object> converted = new LinkedHashMap<>();
      keys.forEach(key -> converted.put(key, values.get(converted.size())));
      return converted;
    }
    return from instanceof StructType && to instanceof StructType ? value : null;
  }

  private static List<Object> convertAll(
      Collection<?> parts, Type from, Type to, boolean nullable) {
    List<Object> converted = new ArrayList<>();
    for (Object part : parts) {
      Object value = part == null ? null : convert(part, from, to);
      if (value == null && (part != null || !nullable)) {
        return null;
      }
      converted.add(value);
    }
    return converted;
  }

  private Object showInside(StructType known, Type type, StructType written, Object value) {
    if (value == null || type instanceof ScalarType) {
      return value;
    }
    if (type instanceof ArrayType array) {
      return ((List<?>) value)
          .stream().map(element -> showInside(known, array.element(), written, element)).toList();
    }
    if (type instanceof MapType map) {
      Map<Object, Object> pairs = new LinkedHashMap<>((Map<?, ?>) value);
      pairs.replaceAll((key, part) -> showInside(known, map.value(), written, part));
      return pairs;
    }
    return ((StructType) type)
        .fields().stream().map(field -> show(known, field, written, (List<?>) value)).toList();
  }
}
