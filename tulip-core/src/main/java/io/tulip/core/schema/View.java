package io.tulip.core.schema;

import io.tulip.core.TulipException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that a reader sees: one version of a history, or every ID that it ever had. */
public final class View {
  private static final int ALL = 0;

  private final History history;
  private final int version;
  private final boolean byName;
  private final StructType columns;

  private View(History history, int version, boolean byName, StructType columns) {
    this.history = history;
    this.version = version;
    this.byName = byName;
    this.columns = columns;
  }

  public static View of(History history) {
    return at(history, history.version());
  }

  public static View at(History history, int version) {
    if (version < 1 || version > history.version()) {
      throw new TulipException(history.title() + " has no version " + version);
    }
    StructType columns = history.fields().at(version);
    if (hasEmptyStruct(columns)) {
      throw new TulipException(history.title() + " has a struct without fields at v" + version);
    }
    return new View(history, version, false, columns);
  }

  /** Every ID at every depth, each in its own type, and the row metadata. No link is followed. */
  public static View all(History history) {
    List<Field> fields = new ArrayList<>(history.fields().fields());
    fields.add(RowMetadata.FIELD);
    return new View(history, ALL, false, withDistinctNames(new StructType(fields)));
  }

  /** A column list with no history. Its IDs mean nothing outside the file that it heads. */
  public static View byName(String name, StructType columns) {
    return new View(History.of(name, OptionalInt.empty(), 1, columns), 1, true, columns);
  }

  public History history() {
    return history;
  }

  public StructType columns() {
    return columns;
  }

  public boolean isAll() {
    return version == ALL;
  }

  public boolean isNewest() {
    return version == history.version();
  }

  public boolean isByName() {
    return byName;
  }

  private static boolean hasEmptyStruct(@Nullable StructType struct) {
    return struct != null
        && (struct.fields().isEmpty()
            || struct.fields().stream().anyMatch(f -> hasEmptyStruct(f.type().innerStruct())));
  }

  private static StructType withDistinctNames(StructType struct) {
    Set<String> taken = new HashSet<>();
    struct.fields().stream().filter(View::keepsName).forEach(field -> taken.add(field.key()));
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      String name = field.isRetired() ? field.name() + "__" + field.id() : field.name();
      while (!keepsName(field) && !taken.add(Field.key(name))) {
        name += "_";
      }
      fields.add(field.withName(name).mapStruct(View::withDistinctNames));
    }
    return new StructType(fields);
  }

  private static boolean keepsName(Field field) {
    return !field.isRetired() && field.id() != RowMetadata.FIELD.id();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof View view
        && history.equals(view.history)
        && version == view.version
        && byName == view.byName;
  }

  @Override
  public int hashCode() {
    return Objects.hash(history, version, byName);
  }
}
