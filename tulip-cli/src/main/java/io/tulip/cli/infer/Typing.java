package io.tulip.cli.infer;

import static java.util.Objects.requireNonNullElse;

import io.tulip.cli.values.ColumnNames;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns shapes into types. Where there is a type already, it changes only as far as it must.
 *
 * @param untyped if set, hears of each new field that is always null, which is then left out, so
 *     that a later input can give it its type; otherwise such a field is a string
 */
record Typing(boolean findsDates, Consumer<String> notes, @Nullable Consumer<String> untyped) {
  /** No field of {@code present} is dropped. */
  StructType struct(String path, ObjectShape object, StructType present, Set<String> reserved) {
    Map<String, Field> fields = new LinkedHashMap<>();
    present.fields().forEach(field -> fields.put(field.key(), field));
    boolean overflows = new ColumnNames(present).overflow() != null;
    boolean hasOthers =
        !fields.isEmpty() || object.keys.values().stream().anyMatch(shape -> !shape.isBlank());
    Naming naming = new Naming(present, object.keys.keySet(), reserved);
    object.keys.forEach(
        (key, shape) -> {
          Field field = naming.fieldOf(key);
          boolean isNew = !fields.containsKey(field.key());
          if (isNew && shape.isBlank() && untyped != null && hasOthers) {
            untyped.accept(field.path(path));
          } else if (!(isNew && overflows && ObjectShape.looksLikeData(key))) {
            fields.put(
                field.key(),
                field.withType(type(field.path(path), shape, isNew ? null : field.type())));
          }
        });
    if (object.hasRest() && !overflows) {
      String name = ColumnNames.OVERFLOW.name();
      while (fields.containsKey(name) || reserved.contains(name)) {
        name += "_";
      }
      fields.put(name, ColumnNames.OVERFLOW.withName(name));
    }
    return new StructType(List.copyOf(fields.values()));
  }

  private Type type(String path, Shape shape, @Nullable Type present) {
    if (shape.tooDeep || shape.forms() == 0) {
      return present != null ? present : requireNonNullElse(shape.declared, ScalarType.STRING);
    }
    if (shape.forms() > 1 || (ScalarType.STRING.equals(present) && isOnlyBrackets(shape))) {
      return ScalarType.STRING;
    }
    if (shape.element != null) {
      return present instanceof ArrayType array
          ? new ArrayType(
              type(path, shape.element, array.element()), array.nullable() || shape.element.hasNull)
          : new ArrayType(type(path, shape.element, null), true);
    }
    if (shape.object != null) {
      return object(path, shape.object, present);
    }
    if (present instanceof ScalarType scalar
        && scalar.kind() == Kind.BINARY
        && shape.declared != null) {
      return shape.declared;
    }
    return scalar(
        path, shape.scalars, present instanceof ScalarType scalar ? scalar : shape.declared);
  }

  private ScalarType scalar(String path, ScalarShape values, @Nullable ScalarType present) {
    ScalarType type = values.type(present, findsDates);
    if (!type.equals(present)) {
      values
          .spoiler()
          .ifPresent(text -> notes.accept(path + " is a string, because it holds " + text));
    }
    return type;
  }

  private Type object(String path, ObjectShape object, @Nullable Type present) {
    if (present instanceof MapType map) {
      Shape values = object.values();
      return new MapType(
          map.key(), type(path, values, map.value()), map.nullable() || values.hasNull);
    }
    if (present instanceof StructType struct) {
      return struct(path, object, struct, Set.of());
    }
    return isMap(object)
        ? new MapType(ScalarType.STRING, type(path, object.values(), null), true)
        : struct(path, object, StructType.EMPTY, Set.of());
  }

  private static boolean isMap(ObjectShape object) {
    if (object.keys.isEmpty() || object.hasRest()) {
      return true;
    }
    long dataKeys = object.keys.entrySet().stream().filter(Typing::isEntry).count();
    boolean keysAreData =
        !object.declaredStruct && (2 * dataKeys > object.keys.size() || object.isSparse());
    // A map has one type for all its values, and a struct is better than turning them into text.
    return keysAreData
        && object.keys.values().stream()
                .filter(shape -> !shape.isBlank())
                .map(Typing::family)
                .distinct()
                .count()
            <= 1;
  }

  /** A hyphen is common in the name of a scalar, but before an object it mostly names a thing. */
  private static boolean isEntry(Map.Entry<String, Shape> key) {
    return ObjectShape.looksLikeData(key.getKey())
        || (key.getKey().contains("-") && key.getValue().object != null);
  }

  private static String family(Shape shape) {
    if (shape.forms() != 1 || shape.scalars.isEmpty()) {
      return shape.object != null ? "object" : "other";
    }
    Kind kind = shape.scalars.type(null, false).kind();
    return kind == Kind.STRING || kind == Kind.BOOLEAN ? kind.name() : "number";
  }

  private static boolean isOnlyBrackets(Shape shape) {
    return (shape.element != null && shape.element.isBlank())
        || (shape.object != null && shape.object.keys.isEmpty() && !shape.object.hasRest());
  }
}
