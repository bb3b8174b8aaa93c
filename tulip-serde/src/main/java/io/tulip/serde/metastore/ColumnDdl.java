package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.Formerly;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the column list that an ADD, CHANGE or DROP COLUMN leaves as a logging schema. */
final class ColumnDdl {
  private ColumnDdl() {}

  /** {@code stored} is the metastore's list before the statement. */
  static LoggingSchema schema(View view, StructType stored, StructType columns) {
    Map<String, Field> storedByKey = stored.byKey(1);
    List<Field> lost = missing(view.columns(), columns);
    List<Field> gained = missing(columns, view.columns());
    // Only CHANGE COLUMN does both, and it names one column.
    boolean renames = lost.size() == 1 && gained.size() == 1;
    Map<String, Field> old = new HashMap<>(view.columns().byKey(view.history().version()));
    Map<List<String>, Formerly> formerly = new HashMap<>();
    if (renames) {
      old.put(gained.get(0).key(), lost.get(0));
      formerly.put(List.of(gained.get(0).key()), new Formerly.Id(lost.get(0).id()));
    } else {
      requireNoGuess("", lost, gained);
    }
    List<Field> fields = new ArrayList<>();
    for (Field column : columns.fields()) {
      Field past = old.get(column.key());
      Field field = past == null ? column : keepSpelling("", past, column);
      fields.add(
          past == null || changesComment(past, storedByKey.get(past.key()), column)
              ? field.withComment(column.comment())
              : field);
    }
    return new LoggingSchema(view.history().name(), new StructType(fields), formerly);
  }

  /**
   * Hive passes on either the history's comment or the stored one. That may be cut, and on MySQL it
   * has a question mark for each character outside Latin-1.
   */
  private static boolean changesComment(Field past, @Nullable Field stored, Field column) {
    return !Objects.equals(column.comment(), past.comment())
        && !Objects.equals(column.comment(), StoredTable.storedComment(past))
        && (stored == null || !Objects.equals(column.comment(), stored.comment()));
  }

  /** Keeps what Hive cannot spell: case, comments, {@code not null} and a timestamp's precision. */
  private static Field keepSpelling(String parent, Field past, Field given) {
    // Timestamps stay of the kind that they were.
    return (LocalTimes.holdsTimestamps(past.type()) ? given.withAttributes(Attributes.NONE) : given)
        .withName(past.key().equals(given.key()) ? past.name() : given.name())
        .withType(keepSpelling(given.path(parent), past.type(), given.type()))
        .withComment(past.comment());
  }

  private static Type keepSpelling(String path, Type past, Type given) {
    if (past instanceof ArrayType old && given instanceof ArrayType array) {
      return new ArrayType(keepSpelling(path, old.element(), array.element()), old.nullable());
    }
    if (past instanceof MapType old && given instanceof MapType map) {
      return new MapType(
          (ScalarType) keepSpelling(path, old.key(), map.key()),
          keepSpelling(path, old.value(), map.value()),
          old.nullable());
    }
    if (past instanceof StructType old && given instanceof StructType struct) {
      requireNoGuess(path, missing(old, struct), missing(struct, old));
      Map<String, Field> byKey =
          old.fields().stream().collect(Collectors.toMap(Field::key, field -> field));
      List<Field> fields = new ArrayList<>();
      for (Field field : struct.fields()) {
        Field match = byKey.get(field.key());
        fields.add(match == null ? field : keepSpelling(path, match, field));
      }
      return new StructType(fields);
    }
    boolean bothTimestamps =
        past instanceof ScalarType old
            && old.kind() == Kind.TIMESTAMP
            && given.equals(ScalarType.TIMESTAMP);
    return bothTimestamps ? past : given;
  }

  private static void requireNoGuess(String path, List<Field> lost, List<Field> gained) {
    if (!lost.isEmpty() && !gained.isEmpty()) {
      throw new TulipException(
          ("one statement removes %s and adds %s, which may or may not be a rename. For a new field,"
                  + " use two statements; for a rename, publish a history made with `formerly`")
              .formatted(lost.get(0).path(path), gained.get(0).path(path)));
    }
  }

  /** The fields of one struct whose names the other lacks. */
  private static List<Field> missing(StructType struct, StructType other) {
    Set<String> keys = other.fields().stream().map(Field::key).collect(Collectors.toSet());
    return struct.fields().stream().filter(field -> !keys.contains(field.key())).toList();
  }
}
