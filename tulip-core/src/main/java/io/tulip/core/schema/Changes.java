package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells in plain words what changed between two versions, and what old rows will show. */
public final class Changes {
  private final int from;
  private final int to;
  private final List<String> lines = new ArrayList<>();

  private Changes(int from, int to) {
    this.from = from;
    this.to = to;
  }

  /** One line for each change. {@code after} must continue {@code before}. */
  public static List<String> between(History before, History after) {
    Changes changes = new Changes(before.version(), after.version());
    changes.compare("", before.fields(), after.fields());
    return changes.lines;
  }

  /** The changes that make a history's first version. */
  public static List<String> first(History history) {
    return history.fields().at(1).fields().stream()
        .map(field -> "add " + field.name() + " " + field.type().brief())
        .toList();
  }

  private void compare(String path, StructType before, StructType after) {
    Links links = new Links(after);
    Map<Integer, Field> earlier =
        before.byKey(from).values().stream().collect(Collectors.toMap(Field::id, field -> field));
    List<Field> current = after.fields().stream().filter(field -> field.isLiveAt(to)).toList();
    Map<Integer, Field> dropped = new TreeMap<>(earlier);
    List<Field> added = new ArrayList<>();
    List<Integer> order = new ArrayList<>();
    for (Field field : current) {
      List<Field> ancestors = links.ancestors(field);
      List<Field> continued =
          Stream.concat(Stream.of(field), ancestors.stream())
              .filter(ancestor -> earlier.containsKey(ancestor.id()))
              .toList();
      continued.forEach(source -> dropped.remove(source.id()));
      List<Field> restored = restored(field, ancestors, links);
      if (continued.isEmpty() && restored.isEmpty()) {
        added.add(field);
        lines.add(
            "add %s %s: old rows show NULL".formatted(field.path(path), field.type().brief()));
      }
      for (Field source : restored) {
        lines.add(
            "restore %s, dropped in v%d, as %s: its rows show %s"
                .formatted(
                    source.path(path), source.until(), field.name(), shown(source, field, links)));
      }
      continued.forEach(source -> describe(path, source, field, links));
      if (continued.size() > 1) {
        Field winner = Collections.max(continued, Comparator.comparingInt(Field::id));
        lines.add(
            "merge %s as %s: a row that has more than one shows the old %s"
                .formatted(
                    continued.stream().map(Field::name).collect(Collectors.joining(" and ")),
                    field.path(path),
                    winner.name()));
      }
      if (!continued.isEmpty()) {
        Field source = requireNonNull(earlier.get(continued.get(0).id()));
        order.add(source.id());
        compareInside(path, source, field);
      }
    }
    dropped
        .values()
        .forEach(
            field ->
                lines.add(
                    "drop "
                        + field.path(path)
                        + ": its values stay in the files, and in the all view"));
    if (!before.fields().stream()
        .map(Field::id)
        .filter(Set.copyOf(order)::contains)
        .toList()
        .equals(order)) {
      lines.add(
          "reorder "
              + (path.isEmpty() ? "the columns" : "the fields of " + path)
              + ": no value moves");
    }
    added.forEach(field -> suggestLink(path, field, dropped.values(), after, links));
  }

  /** The fields that were gone at the earlier version, and were linked only since. */
  private List<Field> restored(Field field, List<Field> ancestors, Links links) {
    return Stream.concat(Stream.of(field), ancestors.stream())
        .filter(link -> link.since() > from)
        .flatMap(link -> links.sources(link).stream())
        .filter(source -> source.until() <= from)
        .toList();
  }

  private void describe(String path, Field source, Field field, Links links) {
    List<String> acts = new ArrayList<>();
    if (!source.key().equals(field.key())) {
      acts.add("rename " + source.path(path) + " to " + field.name());
    }
    if (!source.type().sameShape(field.type())) {
      acts.add(
          "retype %s from %s to %s"
              .formatted(
                  acts.isEmpty() ? field.path(path) : "it",
                  source.type().brief(),
                  field.type().brief()));
    }
    if (!acts.isEmpty()) {
      lines.add(String.join(" and ", acts) + ": old rows show " + shown(source, field, links));
    }
  }

  private void compareInside(String path, Field before, Field after) {
    if (before.key().equals(after.key()) && !before.name().equals(after.name())) {
      lines.add("spell " + before.path(path) + " as " + after.name());
    }
    if (!Objects.equals(before.comment(), after.comment())) {
      lines.add("change the comment of " + after.path(path));
    }
    StructType old = before.type().innerStruct();
    StructType inner = after.type().innerStruct();
    if (old != null && inner != null && inner.takesOver(old)) {
      compare(after.path(path), old, inner);
    }
  }

  private static String shown(Field source, Field field, Links links) {
    if (source.type().sameShape(field.type())) {
      return "their values";
    }
    for (Field link = source; link.id() != field.id(); ) {
      Field next = requireNonNull(links.successor(link));
      if (!Retypes.isExact(link.type(), next.type())) {
        return "the values that convert exactly, and NULL for the rest, which stay in the all view";
      }
      link = next;
    }
    return "their values, converted";
  }

  private void suggestLink(
      String path, Field added, Collection<Field> dropped, StructType struct, Links links) {
    for (Field field : dropped) {
      if (field.type().sameShape(added.type()) && !field.key().equals(added.key())) {
        lines.add(
            "hint: if %s is %s renamed, write '%s' after its type to keep the old values"
                .formatted(added.path(path), field.name(), new Formerly.Name(field.name())));
      }
    }
    for (Field field : struct.fields()) {
      if (field.key().equals(added.key())
          && field.until() <= to
          && links.successor(field) == null) {
        lines.add(
            "hint: to bring back the %s that v%d dropped, write '%s' after its type"
                .formatted(added.path(path), field.until(), new Formerly.Id(field.id())));
      }
    }
  }
}
