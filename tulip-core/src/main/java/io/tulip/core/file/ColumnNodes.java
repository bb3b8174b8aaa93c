package io.tulip.core.file;

import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Source;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one block that feed a column, or a field inside its structs.
 *
 * @param areAll false if something that is no struct stands in the way, and may hide values
 * @param haveOneParent false if a row's struct may come from one node, and its field from another
 */
record ColumnNodes(List<Feeder> feeders, boolean areAll, boolean haveOneParent) {
  /** One of them. */
  record Feeder(Source source, Node node) {
    /** Whether each stored value shows as a value, and none as NULL. */
    boolean keepsValues() {
      return isTrusted() || (node.wireType() == source.wireType() && source.steps().isEmpty());
    }

    /** Whether each stored value shows in the column as a value in the same order. */
    boolean isTrusted() {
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

    /** For one that is trusted. */
    ScalarType type() {
      return (ScalarType) source.type();
    }

    /** Null unless they say something of the column. */
    @Nullable Range range() {
      if (!isTrusted() || !type().domain().keepsOrder()) {
        return null;
      }
      Bounds bounds = type().isNanoTimestamp() ? boundsOfMicros() : node.bounds();
      if (bounds instanceof Bounds.OfBytes text) {
        return new Range(text.min, text.max, bounds);
      }
      if (!(bounds instanceof Bounds.OfNumbers numbers)) {
        return null;
      }
      Object max = type().domain().fromLong(numbers.max());
      return new Range(
          type().domain().fromLong(numbers.min()),
          hasNanos() ? ((LocalDateTime) max).plusNanos(999) : max,
          bounds);
    }

    /** For one that is trusted: whether a time has digits that its bounds lack. */
    boolean hasNanos() {
      return type().isNanoTimestamp() && !node.children(Wire.NANOS_ID).isEmpty();
    }

    private @Nullable Bounds boundsOfMicros() {
      List<Node> micros = node.children(Wire.MICROS_ID);
      return micros.size() == 1 && micros.get(0).tag() == Wire.I64 ? micros.get(0).bounds() : null;
    }

    private boolean isStruct() {
      return node.tag() == Wire.STRUCT
          && source.type() instanceof StructType
          && source.steps().stream().allMatch(step -> step.to() instanceof StructType);
    }

    private static boolean isText(Type scalar) {
      Shape shape = ((ScalarType) scalar).shape();
      return shape == Shape.TEXT || shape == Shape.BINARY;
    }
  }

  /** A node's bounds as objects of its domain. */
  record Range(Object min, Object max, Bounds stored) {}

  static ColumnNodes of(BoundField field, Plan plan, Node root) {
    List<Feeder> level = List.of(new Feeder(plan.row(), root));
    boolean areAll = true;
    boolean haveOneParent = true;
    for (int position : field.positions()) {
      haveOneParent &= level.size() <= 1;
      List<Feeder> below = new ArrayList<>();
      for (Feeder parent : level) {
        if (!parent.isStruct()) {
          areAll = false;
          continue;
        }
        for (Source source : parent.source.children().get(position).sources()) {
          parent.node.children(source.id()).forEach(node -> below.add(new Feeder(source, node)));
        }
      }
      level = below;
    }
    return new ColumnNodes(level, areAll, haveOneParent);
  }

  boolean areAllNull() {
    return areAll && feeders.isEmpty();
  }

  boolean haveNoNull(int rows) {
    return areAll
        && haveOneParent
        && feeders.stream().allMatch(Feeder::keepsValues)
        && feeders.stream().anyMatch(feeder -> feeder.node.count() == rows);
  }
}
