package io.tulip.core.file;

import static java.util.Objects.requireNonNull;

import io.tulip.core.CorruptDataException;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Projection;
import io.tulip.core.plan.Skipped;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through some of a file's blocks, and finds the rows of each that a request wants. It uses
 * the cheapest evidence first: the directory, membership filters, dictionaries, and then the
 * filter's own columns.
 */
final class BlockSearch implements AutoCloseable {
  // Where more than one row in this many passes, an engine filters them as quickly itself.
  private static final int DENSE = 3;
  private static final int MAX_TESTED_LEAVES = 32;
  private static final int TRIAL_ROWS = 4 * Scan.BATCH_ROWS;

  private static final int[] ALL_ROWS = IntStream.range(0, Scan.BATCH_ROWS).toArray();

  /** The rows of the current block that are wanted. */
  final BitSet wanted = new BitSet();

  private final TulipFile file;
  private Scan.Request request;
  private final List<BlockEntry> entries;
  private final boolean isExact;
  private final Block.Buffers buffers = new Block.Buffers();
  private final Lookahead lookahead;
  private final int[] rows = new int[Scan.BATCH_ROWS];
  private int next;
  private @Nullable Binding binding;
  private @Nullable Plan expected;
  private Filter asked = Filter.ANY;
  private Filter filter = asked;
  private @Nullable Block block;
  private BitSet spoiled = new BitSet();
  private boolean isFiltered;
  private boolean wantsAll;

  private record Binding(Plan plan, RowFilter rowFilter, BlockPruner pruner) {}

  /** Unless it {@code isExact}, rows that do not meet the filter may be wanted too. */
  BlockSearch(TulipFile file, Scan.Request request, List<BlockEntry> entries, boolean isExact) {
    this.file = file;
    this.request = request;
    this.entries = entries;
    this.isExact = isExact;
    lookahead = new Lookahead(file, entries, buffers);
  }

  void setFilter(Filter other) {
    request = request.withFilter(other);
  }

  /** Nothing is filtered before this. */
  void bind(Plan plan, StructType columns) {
    RowFilter rowFilter = new RowFilter(columns);
    asked = Filters.fitted(request.filter(), columns, isExact);
    filter = asked;
    binding = new Binding(plan, rowFilter, new BlockPruner(plan, rowFilter));
  }

  void expect(@Nullable Plan plan) {
    expected = plan;
  }

  /** From the next block on, rows must meet this too, in place of what was last required. */
  void require(Filter also) {
    filter = new Filter.And(List.of(also, asked));
  }

  /** Null before the first, and after the last. */
  @Nullable Block block() {
    return block;
  }

  boolean hasNext() {
    return next < entries.size();
  }

  long heldBytes() {
    return buffers.heldBytes();
  }

  /** Whether {@link #wanted} has every row that is not spoiled. */
  boolean wantsAll() {
    return wantsAll;
  }

  /** The first row from this one on that no reader may decode. */
  int nextSpoiled(int from) {
    int row = spoiled.nextSetBit(from);
    return row < 0 ? requireNonNull(block).rows() : row;
  }

  /** By the directories and the membership filters alone. Call it before {@link #advance}. */
  boolean mayHaveRows() throws IOException {
    for (BlockEntry entry : entries) {
      if (!Filters.isNone(inDoubt(new Block(file.bytes, file.outline(entry), buffers)))) {
        return true;
      }
    }
    return false;
  }

  /** Filters the current block, if it was opened before the view was known. */
  void catchUp() {
    if (!isFiltered && block != null && binding != null) {
      narrow(block, inDoubt(block));
    }
  }

  /**
   * Moves to the next block that has a wanted row, or returns false.
   *
   * @param readsAll whether the caller will read every node, or only the projected ones
   */
  boolean advance(boolean readsAll) throws IOException {
    block = null;
    try {
      while (block == null && hasNext()) {
        if (binding != null) {
          boolean needsAll = readsAll || request.skipCorrupt();
          lookahead.reach(
              next, binding.pruner, filter, outline -> needsAll ? null : nodesToRead(outline));
        } else if (readsAll) {
          lookahead.reach(next, null, filter, outline -> null);
        }
        block = open(entries.get(next++));
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e.getCause());
    }
    return block != null;
  }

  @Override
  public void close() {
    buffers.close();
  }

  private List<Node> nodesToRead(Outline outline) {
    Plan plan = requireNonNull(binding).plan;
    List<Node> nodes = outline.nodesOf(request.projection(), plan);
    nodes.addAll(
        outline.nodesOf(
            Projection.of(Filters.leaves(filter).map(Filter.Leaf::path).toList()), plan));
    return nodes;
  }

  /** Null if it has no row for the request. */
  private @Nullable Block open(BlockEntry entry) throws IOException {
    spoiled.clear();
    isFiltered = false;
    Block opened;
    Filter inDoubt;
    try {
      opened = new Block(file.bytes, file.outline(entry), buffers);
      inDoubt = inDoubt(opened);
      if (request.skipCorrupt() && !Filters.isNone(inDoubt)) {
        // Damage must be found before the first row is out, and spoil every query alike.
        opened.verifyTheRest();
        SpoiledRows found = new SpoiledRows(opened, planSoFar().row());
        found.report(request.skipped()::corrupt);
        spoiled = found.rows;
      }
    } catch (CorruptDataException e) {
      if (!request.skipCorrupt()) {
        throw e;
      }
      request.skipped().corrupt(e, entry.rows());
      return null;
    }
    narrow(opened, inDoubt);
    if (wanted.isEmpty() && !Filters.isAny(inDoubt)) {
      request.skipped().block(opened.unreadBytes());
    }
    return wanted.isEmpty() ? null : opened;
  }

  private Filter inDoubt(Block opened) {
    return binding == null ? Filter.ANY : binding.pruner.beforeChunks(filter, opened);
  }

  private void narrow(Block opened, Filter inDoubt) {
    block = opened;
    isFiltered = binding != null;
    wanted.clear();
    Filter left = binding == null ? inDoubt : binding.pruner.byDictionaries(inDoubt, opened);
    if (binding != null && !isExact) {
      left = worthTesting(left, binding.rowFilter);
    }
    wantsAll = !Filters.isNone(left) && (Filters.isAny(left) || !testRows(opened, left));
    if (wantsAll) {
      wanted.set(0, opened.rows());
      wanted.andNot(spoiled);
    }
  }

  /** Leaves to the engine what it does more quickly. Each leaf takes a pass over the rows. */
  private static Filter worthTesting(Filter test, RowFilter rowFilter) {
    return Filters.leaves(test).count() > MAX_TESTED_LEAVES
        ? Filter.ANY
        : Filters.rewrite(
            test,
            leaf -> ValueTest.isSlow(leaf, rowFilter.fieldOf(leaf).type()) ? Filter.ANY : leaf);
  }

  /** Returns false on giving up, since too many rows pass. */
  private boolean testRows(Block opened, Filter test) {
    Binding bound = requireNonNull(binding);
    NodeReader reader = NodeReader.of(opened, opened.root, "", bound.plan.row(), Skipped.IGNORED);
    Span span = new Span();
    int passed = 0;
    for (int from = spoiled.nextClearBit(0); from < opened.rows(); ) {
      span.setDense(from, Math.min(rows.length, nextSpoiled(from) - from));
      System.arraycopy(ALL_ROWS, 0, rows, 0, span.count);
      int kept = bound.rowFilter.keep(test, (StructVector) reader.read(span), rows, span.count);
      for (int i = 0; i < kept; i++) {
        wanted.set(from + rows[i]);
      }
      passed += kept;
      from = spoiled.nextClearBit(from + span.count);
      if (!isExact && from >= TRIAL_ROWS && passed > from / DENSE) {
        return false;
      }
    }
    return true;
  }

  /** If no view is bound or expected, the file's own history says which types are right. */
  private Plan planSoFar() {
    View writer = file.header().orElseThrow().writer();
    return binding != null ? binding.plan : expected != null ? expected : Plan.of(writer, writer);
  }
}
