package io.tulip.benchmarks.data;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A field of a log or of a struct in it, and when it has a value. */
record Column(String name, String type, Function<Event, @Nullable Object> draw) {
  static Column column(String name, Values values) {
    return new Column(name, values.type(), event -> values.draw().apply(event));
  }

  /** The fields as a history spells them, numbered by position. */
  static String declare(List<Column> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> (i + 1) + ": " + columns.get(i).name + " " + columns.get(i).type)
        .collect(Collectors.joining(", "));
  }

  /** NULL in all but this percentage of rows. */
  Column inPercent(int percent) {
    return when(event -> event.random().nextInt(100) < percent);
  }

  /** NULL in events of any other kind. */
  Column on(Event.Kind kind) {
    return when(event -> event.kind() == kind);
  }

  /** The same in all of a visitor's events. */
  Column perVisitor() {
    return new Column(name, type, event -> draw.apply(event.ofVisitor(name.hashCode())));
  }

  private Column when(Predicate<Event> isPresent) {
    return new Column(name, type, event -> isPresent.test(event) ? draw.apply(event) : null);
  }
}
