package io.tulip.ingest.encode;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.ingest.records.KeyFilter;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.KeyColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys whose columns have been dropped, at one place of a schema and below it. */
public final class DroppedKeys implements KeyFilter {
  public static final DroppedKeys NONE = new DroppedKeys(StructType.EMPTY);

  private final Type type;
  private final List<String> spellings;
  private final Map<String, DroppedKeys> inner = new HashMap<>();
  private @Nullable ColumnNames names;

  /** The type is as its history has it. */
  public DroppedKeys(Type type) {
    while (type instanceof ArrayType array) {
      type = array.element();
    }
    this.type = type;
    spellings = spellings(type).toList();
  }

  /** Those inside a key's values. */
  static DroppedKeys inside(KeyColumns columns) {
    Field struct = columns.struct();
    boolean isInMain = struct == null || columns.main().type().innerStruct() != null;
    return new DroppedKeys((isInMain ? columns.main() : requireNonNull(struct)).type());
  }

  public boolean isEmpty() {
    return spellings.isEmpty();
  }

  @Override
  public @Nullable KeyFilter inside(String key, int kind) {
    if (!isEmpty() && type instanceof MapType map) {
      return inner.computeIfAbsent("", unused -> new DroppedKeys(map.value()));
    }
    KeyColumns columns = isEmpty() ? null : names().find(key);
    if (columns == null) {
      return NONE;
    }
    return isLeftOut(columns, kind)
        ? null
        : inner.computeIfAbsent(columns.key(), unused -> inside(columns));
  }

  @Override
  public boolean isMentionedIn(String text) {
    String lower = Field.key(text);
    // An escape can spell any key.
    return !isEmpty() && (lower.contains("\\u") || spellings.stream().anyMatch(lower::contains));
  }

  /** The value, or a copy of it without these keys. */
  int without(Tape tape, int token) {
    return isEmpty() ? token : tape.copyWithout(this, token);
  }

  private ColumnNames names() {
    if (names == null) {
      names = new ColumnNames((StructType) type);
    }
    return names;
  }

  private static boolean isLeftOut(KeyColumns columns, int kind) {
    Field sibling = kind == Tape.OBJECT ? columns.struct() : columns.text();
    Type main = columns.main().type();
    boolean isForMain =
        switch (kind) {
          case Tape.NULL -> true;
          case Tape.OBJECT -> columns.mainTakesObjects();
          case Tape.ARRAY -> main instanceof ArrayType;
          default -> main.equals(ScalarType.STRING);
        };
    return columns.isDropped() || (!isForMain && sibling != null && sibling.isRetired());
  }

  /** The dropped keys at any depth, in lower case. */
  private static Stream<String> spellings(Type type) {
    StructType struct = type.innerStruct();
    if (struct == null) {
      return Stream.empty();
    }
    Stream<String> own =
        struct.fields().stream().noneMatch(Field::isRetired)
            ? Stream.empty()
            : new ColumnNames(struct)
                .all().stream()
                    .filter(
                        columns ->
                            Stream.of(columns.main(), columns.struct(), columns.text())
                                .anyMatch(field -> field != null && field.isRetired()))
                    .flatMap(columns -> Stream.of(Field.key(columns.key()), columns.main().key()));
    return Stream.concat(
        own,
        struct.fields().stream()
            .filter(field -> !field.isRetired())
            .flatMap(field -> spellings(field.type())));
  }
}
