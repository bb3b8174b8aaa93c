package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.file.ColumnNodes.Feeder;
import io.tulip.core.plan.Plan;
import io.tulip.core.scalar.Domain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts, least values and greatest values, added up from the directories of blocks. */
@Internal
public final class BlockTotals {
  private final View view;
  private final List<BoundField> counted;
  private final List<BoundField> ranged;
  private final long[] counts;
  // For each ranged field, its least and its greatest value, or nothing.
  private final List<List<Object>> ranges;
  private long rows;
  private boolean hasNanos;

  public BlockTotals(Summary summary, View view) {
    this.view = view;
    StructType columns = view.columns();
    counted = summary.counted().stream().map(path -> BoundField.of(path, columns)).toList();
    ranged = summary.ranged().stream().map(path -> BoundField.of(path, columns)).toList();
    counts = new long[counted.size()];
    ranges = new ArrayList<>(Collections.nCopies(ranged.size(), List.of()));
  }

  /** Adds the blocks whose nodes tell every total for certain, and returns the others. */
  public List<BlockEntry> add(List<BlockEntry> blocks, TulipFile file) throws IOException {
    Plan plan = file.planFor(view);
    if (plan == null) {
      return blocks;
    }
    if (ranged.isEmpty() && counted.stream().allMatch(field -> field.names().isEmpty())) {
      long more = blocks.stream().mapToLong(BlockEntry::rows).sum();
      add(more, i -> more, i -> List.of());
      return List.of();
    }
    file.prefetchOutlines(blocks);
    List<BlockEntry> others = new ArrayList<>();
    for (BlockEntry block : blocks) {
      if (!add(file.outline(block).root(), plan)) {
        others.add(block);
      }
    }
    return others;
  }

  /** Adds the totals of the same summary over other blocks. */
  public void add(BlockTotals other) {
    add(other.rows, other::count, other.ranges::get);
    hasNanos |= other.hasNanos;
  }

  /** Whether the extremes of a time may be wrong below the microsecond. */
  public boolean hasNanos() {
    return hasNanos;
  }

  public long count(int index) {
    return counts[index];
  }

  /** Two rows: the least values and the greatest. Every other field is NULL. */
  public StructVector extremes() {
    StructVector both = (StructVector) Vector.of(view.columns());
    both.fillNulls(2);
    for (int i = 0; i < ranged.size(); i++) {
      Vector vector = both;
      for (int position : ranged.get(i).positions()) {
        vector.mayHaveNulls = false;
        vector = ((StructVector) vector).child(position);
      }
      for (int row = 0; row < ranges.get(i).size(); row++) {
        Scalars.write(ranged.get(i).scalar().domain(), vector, row, ranges.get(i).get(row));
      }
    }
    return both;
  }

  List<BoundField> counted() {
    return counted;
  }

  boolean isEmpty() {
    return rows == 0;
  }

  private boolean add(Node root, Plan plan) {
    List<OptionalInt> moreCounts =
        counted.stream().map(field -> countOf(ColumnNodes.of(field, plan, root))).toList();
    List<ColumnNodes> nodes =
        ranged.stream().map(field -> ColumnNodes.of(field, plan, root)).toList();
    List<Optional<List<Object>>> moreRanges =
        IntStream.range(0, nodes.size())
            .mapToObj(i -> rangeOf(ranged.get(i), nodes.get(i)))
            .toList();
    if (moreCounts.contains(OptionalInt.empty()) || moreRanges.contains(Optional.empty())) {
      return false;
    }
    add(root.count(), i -> moreCounts.get(i).orElseThrow(), i -> moreRanges.get(i).orElseThrow());
    hasNanos |= nodes.stream().flatMap(each -> each.feeders().stream()).anyMatch(Feeder::hasNanos);
    return true;
  }

  private void add(
      long moreRows, IntToLongFunction moreCounts, IntFunction<List<Object>> moreRanges) {
    rows += moreRows;
    Arrays.setAll(counts, i -> counts[i] + moreCounts.applyAsLong(i));
    for (int i = 0; i < ranges.size(); i++) {
      List<Object> ends =
          Stream.concat(ranges.get(i).stream(), moreRanges.apply(i).stream())
              .sorted(Filters::compare)
              .toList();
      ranges.set(i, ends.isEmpty() ? ends : List.of(ends.get(0), ends.get(ends.size() - 1)));
    }
  }

  private static OptionalInt countOf(ColumnNodes nodes) {
    if (nodes.areAllNull()) {
      return OptionalInt.of(0);
    }
    return onlyFeeder(nodes).filter(Feeder::keepsValues).stream()
        .mapToInt(feeder -> feeder.node().count())
        .findAny();
  }

  private static Optional<List<Object>> rangeOf(BoundField field, ColumnNodes nodes) {
    if (nodes.areAllNull()) {
      return Optional.of(List.of());
    }
    Feeder feeder = onlyFeeder(nodes).orElse(null);
    ColumnNodes.Range range = feeder == null ? null : feeder.range();
    if (feeder == null || range == null || !isExact(range.stored(), feeder.type())) {
      return Optional.empty();
    }
    Domain column = field.scalar().domain();
    List<Object> ends = new ArrayList<>();
    for (Object bound : List.of(range.min(), range.max())) {
      Object shown = column.nearest(bound, feeder.type().domain());
      // Which of the two zeros an engine gives depends on the order of the rows.
      if (shown == null
          || column.toStored(shown) == null
          || (bound instanceof Double number && (number == 0 || number.isInfinite()))) {
        return Optional.empty();
      }
      ends.add(shown);
    }
    return Optional.of(ends);
  }

  /** With several, a row may have a value in each, of which only one shows. */
  private static Optional<Feeder> onlyFeeder(ColumnNodes nodes) {
    return nodes.areAll() && nodes.haveOneParent() && nodes.feeders().size() == 1
        ? Optional.of(nodes.feeders().get(0))
        : Optional.empty();
  }

  /** A value that its type cannot hold must fail the query, as it would in a scan. */
  private static boolean isExact(Bounds bounds, ScalarType type) {
    Domain domain = type.domain();
    boolean fits =
        bounds instanceof Bounds.OfNumbers numbers
            ? !Wire.isInteger(type.wireType())
                || (numbers.min() >= domain.min() && numbers.max() <= domain.max())
            : Math.max(((Bounds.OfBytes) bounds).min.length, ((Bounds.OfBytes) bounds).max.length)
                <= domain.uncheckedLength();
    return fits && bounds.areValues();
  }
}
