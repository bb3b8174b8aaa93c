package io.tulip.core.file;

import io.tulip.core.plan.Column;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Source;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Tells from a block's directory whether any of its rows may meet a {@link Filter}. */
final class BlockPruner {
  private final Plan plan;
  private final Node root;

  BlockPruner(Plan plan, Node root) {
    this.plan = plan;
    this.root = root;
  }

  boolean mayMatch(Filter filter) {
    if (filter instanceof Filter.And and) {
      return and.all().stream().allMatch(this::mayMatch);
    }
    if (filter instanceof Filter.Or or) {
      return or.any().stream().anyMatch(this::mayMatch);
    }
    if (filter instanceof Filter.Nullness test) {
      return plan.findColumn(test.column())
          .map(
              column -> test.isNull() ? mayBeNull(column) : anyNode(column, (source, node) -> true))
          .orElse(true);
    }
    Filter.Comparison test = (Filter.Comparison) filter;
    return plan.findColumn(test.column())
        .map(column -> anyNode(column, (source, node) -> mayHold(test, source, node)))
        .orElse(true);
  }

  private boolean mayBeNull(Column column) {
    return anyNode(column, (source, node) -> !isTrusted(source, node))
        || !anyNode(column, (source, node) -> node.count() == root.count());
  }

  /** Whether any ID that feeds the column passes a test. */
  private boolean anyNode(Column column, BiPredicate<Source, Node> test) {
    return column.sources().stream()
        .anyMatch(
            source ->
                root.children(source.id()).stream().anyMatch(node -> test.test(source, node)));
  }

  /** Whether each stored value shows in the column as a value in the same order. */
  private static boolean isTrusted(Source source, Node node) {
    if (node.wireType() != source.wireType() || !(source.type() instanceof ScalarType written)) {
      return false;
    }
    Type from = written;
    for (Source.Step step : source.steps()) {
      if (!Retypes.isExact(from, step.to()) || (isText(step.to()) && !isText(from))) {
        return false;
      }
      from = step.to();
    }
    return true;
  }

  private static boolean isText(Type scalar) {
    Shape shape = ((ScalarType) scalar).shape();
    return shape == Shape.TEXT || shape == Shape.BINARY;
  }

  private static boolean mayHold(Filter.Comparison test, Source source, Node node) {
    if (!isTrusted(source, node)) {
      return true;
    }
    ScalarType type = (ScalarType) source.type();
    if (!type.domain().keepsOrder()) {
      return true;
    }
    Bounds bounds = type.isNanoTimestamp() ? boundsOfMicros(node) : node.bounds();
    if (bounds instanceof Bounds.OfBytes text && test.literal() instanceof byte[] literal) {
      return test.operator()
          .admits(
              Arrays.compareUnsigned(text.min, literal), Arrays.compareUnsigned(text.max, literal));
    }
    if (!(bounds instanceof Bounds.OfNumbers numbers)) {
      return true;
    }
    Object min = type.domain().fromLong(numbers.min());
    Object max = type.domain().fromLong(numbers.max());
    if (test.literal() instanceof Double literal && min instanceof Number low) {
      // Engines disagree on NaN, and on whether the two zeros are equal.
      double high = ((Number) max).doubleValue();
      return literal.isNaN()
          || test.operator()
              .admits(low.doubleValue() <= literal ? -1 : 1, high >= literal ? 1 : -1);
    }
    if (test.literal() instanceof BigDecimal literal && min instanceof BigDecimal low) {
      return test.operator().admits(low.compareTo(literal), ((BigDecimal) max).compareTo(literal));
    }
    if (test.literal() instanceof LocalDateTime literal && min instanceof LocalDateTime low) {
      LocalDateTime high = ((LocalDateTime) max).plusNanos(type.isNanoTimestamp() ? 999 : 0);
      return test.operator().admits(low.compareTo(literal), high.compareTo(literal));
    }
    return true;
  }

  private static @Nullable Bounds boundsOfMicros(Node timestamp) {
    List<Node> micros = timestamp.children(Wire.MICROS_ID);
    return micros.size() == 1 && micros.get(0).tag() == Wire.I64 ? micros.get(0).bounds() : null;
  }
}
