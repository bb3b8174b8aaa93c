package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for which history or columns a directory has. The answer never depends on the order
 * or the dates of the files.
 *
 * <ul>
 *   <li>If any file has a history, it is the highest version. Histories that fork are an error.
 *   <li>Otherwise it is every column of any file, in the widest of its types.
 * </ul>
 */
@Internal
public final class DirectorySchema {
  private static final Comparator<History> BY_VERSION =
      Comparator.comparingInt(History::version)
          .thenComparing(history -> history.lineage().isPresent())
          .thenComparing(History::toString);
  private static final Comparator<View> WIDEST_FIRST =
      Comparator.comparingInt((View list) -> -list.columns().fields().size())
          .thenComparing(list -> list.history().toString());

  // One file under each distinct header, for messages.
  private final Map<History, String> histories = new HashMap<>();
  private final Map<View, String> columnLists = new HashMap<>();

  /** Counts a file, given what its header says. */
  public void add(String file, View writer) {
    if (writer.isByName()) {
      columnLists.merge(writer, file, DirectorySchema::first);
    } else {
      histories.merge(writer.history(), file, DirectorySchema::first);
    }
  }

  /** Empty if no file was counted. */
  public Optional<View> view() {
    return history().map(View::of).or(this::columnList);
  }

  /**
   * As {@link #view()}, in a directory that also notes versions which no file may have yet. A note
   * of another schema is left from files that are gone, and does not count.
   */
  public Optional<View> view(Collection<History> notes) {
    return history(notes).map(View::of).or(this::columnList);
  }

  /** The history of {@link #view(Collection)}. */
  public Optional<History> history(Collection<History> notes) {
    Optional<History> written = history();
    return notes.stream()
        .filter(note -> written.isEmpty() || continues(note, written.get()))
        .max(BY_VERSION)
        .or(() -> written);
  }

  /** The highest version among the files that have a history. */
  public Optional<History> history() {
    List<History> newestFirst = histories.keySet().stream().sorted(BY_VERSION.reversed()).toList();
    // One that was written by hand may lack the lineage that tells two others apart.
    Optional<History> withLineage =
        newestFirst.stream().filter(history -> history.lineage().isPresent()).findFirst();
    for (History history : newestFirst) {
      requireNoFork(newestFirst.get(0), history);
      withLineage.ifPresent(other -> requireNoFork(other, history));
    }
    return newestFirst.stream().findFirst();
  }

  /** One of the files that were counted. */
  public Optional<String> anyFile() {
    return Stream.concat(histories.values().stream(), columnLists.values().stream())
        .reduce(DirectorySchema::first);
  }

  /** Each distinct column list, with one of the files that have it. */
  public Map<View, String> columnLists() {
    return Map.copyOf(columnLists);
  }

  /** The columns of the files that have no history. */
  public Optional<View> columnList() {
    List<View> lists = columnLists.keySet().stream().sorted(WIDEST_FIRST).toList();
    if (lists.size() < 2) {
      return lists.stream().findFirst();
    }
    StructType columns = StructType.EMPTY;
    for (View list : lists) {
      try {
        columns = union(columns, list.columns());
      } catch (TulipException e) {
        throw e.withRemedy("Move this file away, or say which columns to read")
            .in(requireNonNull(columnLists.get(list)));
      }
    }
    return Optional.of(View.byName(lists.get(0).history().name(), columns));
  }

  /**
   * The columns of both lists at every depth, the first's before the second's. Fails where neither
   * of a column's types holds the other's values.
   */
  public static StructType union(StructType first, StructType second) {
    return union("", first, second);
  }

  private static StructType union(String path, StructType first, StructType second) {
    Map<String, Field> byKey = new LinkedHashMap<>();
    first.fields().forEach(field -> byKey.put(field.key(), field));
    for (Field field : second.fields()) {
      byKey.merge(field.key(), field, (a, b) -> wider(path, a, b));
    }
    List<Field> fields = new ArrayList<>();
    for (Field field : byKey.values()) {
      Type type = field.type().mapStruct(StructEvolution::numbered);
      fields.add(
          Field.of(fields.size() + 1, field.name(), type)
              .withComment(field.comment())
              .withAttributes(field.attributes()));
    }
    return new StructType(fields);
  }

  private static Field wider(String parent, Field first, Field second) {
    return first
        .withType(wider(first.path(parent), first.type(), second.type()))
        .withComment(first.comment() == null ? second.comment() : first.comment())
        .withAttributes(second.attributes().updatedBy(first.attributes()));
  }

  private static Type wider(String path, Type first, Type second) {
    Type wider = Retypes.isExact(second, first) ? first : second;
    if (!Retypes.isExact(first, wider)) {
      throw new TulipException(
          "column %s is %s here, but %s in the other files"
              .formatted(path, second.brief(), first.brief()));
    }
    return wider.mapStruct(
        unused -> union(path, orEmpty(first.innerStruct()), orEmpty(second.innerStruct())));
  }

  private static StructType orEmpty(@Nullable StructType struct) {
    return struct == null ? StructType.EMPTY : struct;
  }

  private static boolean continues(History note, History written) {
    return note.version() > written.version()
        && Divergence.find("the note", note, "the files", written).isEmpty();
  }

  private void requireNoFork(History one, History other) {
    Optional<String> difference =
        Divergence.find(
            requireNonNull(histories.get(one)), one, requireNonNull(histories.get(other)), other);
    if (difference.isPresent()) {
      throw new TulipException("these files are of different schemas: " + difference.get())
          .withRemedy("Move those of one schema to another directory");
    }
  }

  private static String first(String one, String other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}
