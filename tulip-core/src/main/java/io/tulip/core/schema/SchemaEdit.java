package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes a history's newest columns, a field at a time. A path has the names of fields, and {@code
 * element}, {@code key} or {@code value} where it enters an array or a map.
 */
@Internal
public final class SchemaEdit {
  private final String name;
  private final Map<List<String>, Formerly> formerly = new HashMap<>();
  private StructType columns;

  /** Changes the fields of one struct, given the position of the one that a path names, or -1. */
  private interface Step {
    void apply(List<Field> fields, int position, List<String> structKeys);
  }

  public SchemaEdit(History history) {
    name = history.name();
    columns = history.columns();
  }

  public LoggingSchema result() {
    return new LoggingSchema(name, columns, formerly);
  }

  /** Adds a field as the last of its struct. The path ends in its name. */
  public void add(List<String> path, Field field) {
    inStructOf(
        path,
        (fields, position, keys) -> {
          requireFree(fields, field.name(), path);
          fields.add(field);
        });
  }

  public boolean has(List<String> path) {
    Type type = columns;
    for (int i = 0; i < path.size() && type != null; i++) {
      type = inside(type, path.get(i));
    }
    return type != null;
  }

  public void drop(List<String> path) {
    atField(
        path,
        (fields, position, keys) -> {
          if (fields.size() == 1) {
            throw refusal(path, "is the last field of its table or struct, so it must stay");
          }
          fields.remove(position);
        });
  }

  public void rename(List<String> path, String newName) {
    atField(
        path,
        (fields, position, keys) -> {
          Field old = fields.get(position);
          if (!old.key().equals(Field.key(newName))) {
            requireFree(fields, newName, path);
            formerly.put(with(keys, Field.key(newName)), new Formerly.Id(old.id()));
          }
          fields.set(position, old.withName(newName));
        });
  }

  /** Puts a field after another of its struct or, given none, first. */
  public void move(List<String> path, @Nullable String after) {
    atField(
        path,
        (fields, position, keys) -> {
          Field moved = fields.remove(position);
          int before = after == null ? -1 : positionOf(after, fields);
          if (after != null && before < 0) {
            throw refusal(
                path, "cannot go after " + after + ", which is not another field beside it");
          }
          fields.add(before + 1, moved);
        });
  }

  public void comment(List<String> path, @Nullable String comment) {
    atField(
        path,
        (fields, position, keys) ->
            fields.set(position, fields.get(position).withComment(comment)));
  }

  /**
   * Retypes a field, or a part of its array or map.
   *
   * @param annotate changes the field that the path ends at or in
   */
  public void retype(List<String> path, UnaryOperator<Type> change, UnaryOperator<Field> annotate) {
    columns = (StructType) replace(columns, path, 0, change);
    int fieldLength = 0;
    Type type = columns;
    for (int i = 0; i < path.size(); i++) {
      fieldLength = type instanceof StructType ? i + 1 : fieldLength;
      type = requireNonNull(inside(type, path.get(i)));
    }
    atField(
        path.subList(0, fieldLength),
        (fields, position, keys) -> fields.set(position, annotate.apply(fields.get(position))));
  }

  private void atField(List<String> path, Step step) {
    inStructOf(
        path,
        (fields, position, keys) -> {
          if (position < 0) {
            throw refusal(path, "is not a column");
          }
          step.apply(fields, position, keys);
        });
  }

  private void inStructOf(List<String> path, Step step) {
    List<String> parent = path.subList(0, path.size() - 1);
    UnaryOperator<Type> change =
        type -> {
          if (!(type instanceof StructType struct)) {
            throw refusal(path, "is not a field of a struct");
          }
          List<Field> fields = new ArrayList<>(struct.fields());
          step.apply(fields, positionOf(path.get(parent.size()), fields), keysOf(parent));
          return new StructType(fields);
        };
    columns = (StructType) replace(columns, parent, 0, change);
  }

  /** The path without its steps into arrays and maps. */
  private List<String> keysOf(List<String> path) {
    List<String> keys = new ArrayList<>();
    Type type = columns;
    for (String step : path) {
      if (type instanceof StructType) {
        keys.add(Field.key(step));
      }
      type = requireNonNull(inside(type, step));
    }
    return keys;
  }

  private static Type replace(Type type, List<String> path, int depth, UnaryOperator<Type> change) {
    if (depth == path.size()) {
      return change.apply(type);
    }
    String step = path.get(depth);
    Type old = inside(type, step);
    if (old == null) {
      throw refusal(path.subList(0, depth + 1), "is not a column");
    }
    Type changed = replace(old, path, depth + 1, change);
    if (type instanceof ArrayType array) {
      return new ArrayType(changed, array.nullable());
    }
    if (type instanceof MapType map) {
      return step.equalsIgnoreCase("key")
          ? new MapType((ScalarType) changed, map.value(), map.nullable())
          : new MapType(map.key(), changed, map.nullable());
    }
    List<Field> fields = new ArrayList<>(((StructType) type).fields());
    int position = positionOf(step, fields);
    fields.set(position, fields.get(position).withType(changed));
    return new StructType(fields);
  }

  private static @Nullable Type inside(Type type, String step) {
    if (type instanceof StructType struct) {
      int position = positionOf(step, struct.fields());
      return position < 0 ? null : struct.fields().get(position).type();
    }
    return switch (Field.key(step)) {
      case "element" -> type instanceof ArrayType array ? array.element() : null;
      case "key" -> type instanceof MapType map ? map.key() : null;
      case "value" -> type instanceof MapType map ? map.value() : null;
      default -> null;
    };
  }

  private static int positionOf(String name, List<Field> fields) {
    return fields.stream().map(Field::key).toList().indexOf(Field.key(name));
  }

  private static void requireFree(List<Field> fields, String name, List<String> path) {
    if (positionOf(name, fields) >= 0) {
      throw refusal(with(path.subList(0, path.size() - 1), name), "is a column already");
    }
  }

  private static List<String> with(List<String> path, String last) {
    return Stream.concat(path.stream(), Stream.of(last)).toList();
  }

  private static TulipException refusal(List<String> path, String problem) {
    return new TulipException(String.join(".", path) + " " + problem);
  }
}
