package io.tulip.core.table;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.Links;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's properties change when it is given a history. The listener and the command line
 * publish by these same rules.
 *
 * @param unset the pieces left over from a longer history
 */
public record Publication(Map<String, String> set, List<String> unset) {
  public static Publication of(History history, Function<String, @Nullable String> properties) {
    Plan.requireReadable(history);
    Map<String, String> set = new LinkedHashMap<>(PropertyForm.write(history));
    List<String> unset = new ArrayList<>();
    for (int piece = set.size() + 1; properties.apply(PropertyForm.key(piece)) != null; piece++) {
      unset.add(PropertyForm.key(piece));
    }
    if (properties.apply(TulipProperties.VERSION) != null && isAtNewest(properties)) {
      set.put(TulipProperties.VERSION, Integer.toString(history.version()));
    }
    return new Publication(set, unset);
  }

  /** A table's history, unless it has none or a broken one. */
  public static Optional<History> findSound(Function<String, @Nullable String> properties) {
    try {
      return PropertyForm.read(properties);
    } catch (TulipException broken) {
      return Optional.empty();
    }
  }

  /** Fails unless the table's rows stay readable under a history. Any may repair a broken one. */
  public static void requireFit(
      Function<String, @Nullable String> properties,
      Supplier<StructType> columns,
      History history) {
    if (properties.apply(PropertyForm.KEY) == null) {
      requireAdoptable(columns.get(), history);
    } else {
      findSound(properties).ifPresent(old -> requireContinuation(old, history));
    }
  }

  private static void requireContinuation(History table, History next) {
    Optional<String> problem = Divergence.find("the table", table, "the new history", next);
    if (problem.isEmpty() && next.version() < table.version()) {
      problem =
          Optional.of(
              "it ends at v%d, and the table is at v%d (to see old columns, set %s)"
                  .formatted(next.version(), table.version(), TulipProperties.VERSION));
    }
    if (problem.isPresent()) {
      throw new TulipException(
          "the new history does not continue the table's: %s. Make the change on top of the table's history"
              .formatted(problem.get()));
    }
  }

  private static void requireAdoptable(StructType columns, History history) {
    Map<String, Field> first = history.fields().at(1).byKey(1);
    for (Field column : columns.fields()) {
      Field match = first.get(column.key());
      if (match == null || !SqlTypes.spell(match.type()).equals(SqlTypes.spell(column.type()))) {
        throw new TulipException(
            ("the table has no history, so its files would be matched by name to v1, but v1 does not"
                    + " have its column %s %s. Give it a history that starts from its columns")
                .formatted(column.name(), column.type().brief()));
      }
    }
  }

  /** The names that only one view has, or that mean another field in each. */
  public static Set<String> changedColumns(View before, View after) {
    Map<String, Integer> old = ids(before);
    Map<String, Integer> current = ids(after);
    // The all view follows no links, so the same ID has other values there.
    boolean comparable = before.isAll() == after.isAll();
    return Stream.concat(old.keySet().stream(), current.keySet().stream())
        .filter(name -> !comparable || !Objects.equals(old.get(name), current.get(name)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether every old field, at any depth, keeps its position and its name. */
  public static boolean keepsPositionsAndNames(View before, View after) {
    return keepsPositionsAndNames(before.columns(), after.columns(), after.history().fields());
  }

  private static boolean keepsPositionsAndNames(
      StructType before, StructType after, StructType history) {
    Links links = new Links(history);
    for (int i = 0; i < before.fields().size(); i++) {
      Field old = before.fields().get(i);
      Field field = i < after.fields().size() ? after.fields().get(i) : null;
      Field link = links.find(old.id());
      while (field != null && link != null && link.id() < field.id()) {
        link = links.successor(link);
      }
      if (field == null
          || link == null
          || link.id() != field.id()
          || !field.key().equals(old.key())) {
        return false;
      }
      StructType oldInner = old.type().innerStruct();
      StructType inner = field.type().innerStruct();
      if (oldInner != null
          && inner != null
          && !keepsPositionsAndNames(oldInner, inner, requireNonNull(link.type().innerStruct()))) {
        return false;
      }
    }
    return true;
  }

  private static Map<String, Integer> ids(View view) {
    return view.columns().fields().stream().collect(Collectors.toMap(Field::key, Field::id));
  }

  private static boolean isAtNewest(Function<String, @Nullable String> properties) {
    try {
      return new TulipProperties(properties).historyView().map(View::isNewest).orElse(true);
    } catch (TulipException broken) {
      return false;
    }
  }
}
