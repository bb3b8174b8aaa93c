package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.StringReason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns summaries into types. Where there is a type already, it changes only as far as it must.
 *
 * @param table null if the input stands alone, and every field gets its type now
 */
record TypeChooser(boolean findsDates, Consumer<String> notes, @Nullable TargetTable table) {
  /** No field of {@code present} is dropped. */
  StructType struct(String path, ObjectSummary object, StructType present, Set<String> reserved) {
    Map<String, Field> fields = new LinkedHashMap<>();
    present.fields().forEach(field -> fields.put(field.key(), field));
    boolean overflows = new ColumnNames(present).overflow() != null;
    boolean hasOthers =
        !fields.isEmpty() || object.keys.values().stream().anyMatch(summary -> !summary.isBlank());
    FieldNamer naming = new FieldNamer(present, object.keys.keySet(), reserved);
    object.keys.forEach(
        (key, summary) -> {
          Field field = naming.fieldOf(key);
          boolean isNew = !fields.containsKey(field.key());
          if (isNew && summary.isBlank() && table != null && hasOthers) {
            table.leaveOut(field.path(path));
          } else if (!(isNew && overflows && ObjectSummary.looksLikeData(key))) {
            fields.put(field.key(), field(field.path(path), summary, field, isNew));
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

  private Field field(String path, ValueSummary summary, Field field, boolean isNew) {
    StringReason reason = isNew ? StringReason.GUESSED : StringReason.of(field);
    Type type = type(path, summary, isNew ? null : field.type(), reason);
    return tableCanEvolve()
        ? reason(summary, type, reason).putOn(field.withType(type))
        : field.withType(type);
  }

  private boolean tableCanEvolve() {
    return table != null && table.evolves();
  }

  /** The reason once these values are stored under this type. */
  private static StringReason reason(
      @Nullable ValueSummary summary, Type type, StringReason before) {
    if (type instanceof ArrayType array) {
      return reason(summary == null ? null : summary.element, array.element(), before);
    }
    if (type instanceof MapType map) {
      return reason(
          summary == null || summary.object == null ? null : summary.object.values(),
          map.value(),
          before);
    }
    if (!type.equals(ScalarType.STRING)) {
      return StringReason.NONE;
    }
    if (summary == null || summary.isBlank()) {
      return before;
    }
    return summary.forms() > 1 || before == StringReason.MIXED
        ? StringReason.MIXED
        : StringReason.NONE;
  }

  private Type type(
      String path, ValueSummary summary, @Nullable Type present, StringReason reason) {
    if (ScalarType.STRING.equals(present) && reason == StringReason.MIXED) {
      return ScalarType.STRING;
    }
    if (ScalarType.STRING.equals(present) && reason == StringReason.GUESSED && tableCanEvolve()) {
      Type found = type(path, summary, null, reason);
      if (found.equals(present) || requireNonNull(table).vacate(path)) {
        return found;
      }
    }
    if (summary.tooDeep || summary.forms() == 0) {
      return present != null ? present : requireNonNullElse(summary.declared, ScalarType.STRING);
    }
    if (summary.forms() > 1 || (ScalarType.STRING.equals(present) && isOnlyBrackets(summary))) {
      return ScalarType.STRING;
    }
    if (summary.element != null) {
      return present instanceof ArrayType array
          ? new ArrayType(
              type(path, summary.element, array.element(), reason),
              array.nullable() || summary.element.hasNull)
          : new ArrayType(type(path, summary.element, null, reason), true);
    }
    if (summary.object != null) {
      return object(path, summary.object, present, reason);
    }
    if (present instanceof ScalarType scalar
        && scalar.kind() == Kind.BINARY
        && summary.declared != null) {
      return summary.declared;
    }
    return scalar(
        path, summary.scalars, present instanceof ScalarType scalar ? scalar : summary.declared);
  }

  private ScalarType scalar(String path, ScalarSummary values, @Nullable ScalarType present) {
    ScalarType type = values.type(present, findsDates);
    if (!type.equals(present)) {
      values
          .spoiler()
          .ifPresent(text -> notes.accept(path + " is a string, because it holds " + text));
      values
          .doubtfulPoint()
          .filter(text -> type.kind() != Kind.STRING)
          .ifPresent(
              text ->
                  notes.accept(
                      "%s: took the point in %s to start a fraction; if it groups thousands, pass --decimal-mark comma"
                          .formatted(path, text)));
    }
    return type;
  }

  private Type object(
      String path, ObjectSummary object, @Nullable Type present, StringReason reason) {
    if (present instanceof MapType map) {
      ValueSummary values = object.values();
      return new MapType(
          map.key(), type(path, values, map.value(), reason), map.nullable() || values.hasNull);
    }
    if (present instanceof StructType struct) {
      return struct(
          path, object, outgrows(path, object, struct) ? StructType.EMPTY : struct, Set.of());
    }
    if (tableCanEvolve() && object.keys.isEmpty() && !object.hasRest()) {
      // A struct can gain fields later, whereas a map that became one would show NULL for {}.
      return new StructType(List.of(ColumnNames.OVERFLOW));
    }
    return isMap(object)
        ? new MapType(ScalarType.STRING, type(path, object.values(), null, reason), true)
        : struct(path, object, StructType.EMPTY, Set.of());
  }

  /** Whether a struct was made for {}, and has no more need of the field that it was given. */
  private boolean outgrows(String path, ObjectSummary object, StructType struct) {
    Field overflow = new ColumnNames(struct).overflow();
    return tableCanEvolve()
        && overflow != null
        && struct.fields().size() == 1
        && !isMap(object)
        && requireNonNull(table).isAlwaysNull(overflow.path(path));
  }

  private static boolean isMap(ObjectSummary object) {
    if (object.keys.isEmpty() || object.hasRest()) {
      return true;
    }
    long dataKeys = object.keys.entrySet().stream().filter(TypeChooser::isEntry).count();
    boolean keysAreData =
        !object.declaredStruct && (2 * dataKeys > object.keys.size() || object.isSparse());
    // A map has one type for all its values, and a struct is better than turning them into text.
    return keysAreData
        && object.keys.values().stream()
                .filter(summary -> !summary.isBlank())
                .map(TypeChooser::family)
                .distinct()
                .count()
            <= 1;
  }

  /** A hyphen is common in the name of a scalar, but before an object it mostly names a thing. */
  private static boolean isEntry(Map.Entry<String, ValueSummary> key) {
    return ObjectSummary.looksLikeData(key.getKey())
        || (key.getKey().contains("-") && key.getValue().object != null);
  }

  private static String family(ValueSummary summary) {
    if (summary.forms() != 1 || summary.scalars.isEmpty()) {
      return summary.object != null ? "object" : "other";
    }
    Kind kind = summary.scalars.type(null, false).kind();
    return kind == Kind.STRING || kind == Kind.BOOLEAN ? kind.name() : "number";
  }

  private static boolean isOnlyBrackets(ValueSummary summary) {
    return (summary.element != null && summary.element.isBlank())
        || (summary.object != null && summary.object.keys.isEmpty() && !summary.object.hasRest());
  }
}
