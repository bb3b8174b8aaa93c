package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Guards the columns that a table is clustered or sorted by. Hive finds rows by a hash of their old
 * values, so it would pass over those whose value has since been converted or replaced.
 */
public final class Buckets {
  private Buckets() {}

  /** The lists name those columns before and after the change; Hive follows a rename itself. */
  public static void requireUnchanged(
      View before, Collection<String> oldNames, View after, Collection<String> newNames) {
    List<Field> kept = named(after, newNames);
    for (Field old : named(before, oldNames)) {
      if (kept.stream().noneMatch(field -> isSame(old, field))) {
        throw new TulipException(
            ("its files are clustered or sorted by %s, so Hive would miss rows if that column"
                    + " changed; run ALTER TABLE ... NOT CLUSTERED first")
                .formatted(old.name()));
      }
    }
  }

  private static boolean isSame(Field old, Field field) {
    return field.id() == old.id()
        || (field.from().equals(List.of(old.id())) && field.type().sameShape(old.type()));
  }

  private static List<Field> named(View view, Collection<String> names) {
    Set<String> keys = names.stream().map(Field::key).collect(Collectors.toSet());
    return view.columns().fields().stream().filter(field -> keys.contains(field.key())).toList();
  }
}
