package io.tulip.core.file;

import static java.util.Objects.requireNonNull;

import io.tulip.core.CorruptDataException;
import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Projection;
import io.tulip.core.plan.Skipped;
import io.tulip.core.plan.Source;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks that start in a range of a file, as batches of rows. Not thread-safe.
 *
 * <p>A reader in Hive's row mode learns its table only after the first row, so the view is given
 * apart, by {@link #bind}, and blocks are skipped from then on.
 */
@Internal
public final class Scan implements Closeable {
  public static final int BATCH_ROWS = 1024;

  private final TulipFile file;
  private final Request request;
  private final Iterator<BlockEntry> entries;
  private final Block.Buffers buffers = new Block.Buffers();
  private final Span rows = new Span();

  private @Nullable View view;
  private @Nullable Plan plan;
  private @Nullable Plan expected;
  private @Nullable Block block;
  private @Nullable NodeReader reader;
  private @Nullable StructVector batch;
  private BitSet spoiled = new BitSet();
  private boolean blockWanted;

  /**
   * What a query wants of a file.
   *
   * @param projection what to read ahead; anything else is still read if it is asked for
   * @param skipCorrupt whether to go on past a damaged block, or a row that its history does not
   *     allow
   */
  public record Request(
      long start,
      long end,
      Projection projection,
      Filter filter,
      boolean skipCorrupt,
      Skipped skipped) {
    /** Whether a block starts in the range. */
    public boolean owns(BlockEntry block) {
      return block.offset() >= start && block.offset() < end;
    }
  }

  /** Takes over the file. */
  public Scan(TulipFile file, Request request) {
    this.file = file;
    this.request = request;
    entries = file.blocks().stream().filter(request::owns).iterator();
  }

  /** Sets the columns that batches have. Fails if the file does not belong to their table. */
  public void bind(View columns) {
    if (!Objects.equals(columns, view)) {
      try {
        plan = file.header().map(header -> Plan.of(columns, header.writer())).orElse(null);
      } catch (TulipException e) {
        throw e.in(file.name());
      }
      view = columns;
      reader = null;
      batch = null;
    }
  }

  /** Says which view will probably be bound, so that the first block is held to the same types. */
  public void expect(View columns) {
    expected = file.header().map(header -> Plan.of(columns, header.writer())).orElse(null);
  }

  /** Moves to the next batch and returns its number of rows, or 0 at the end. */
  public int next() throws IOException {
    batch = null;
    int from = spoiled.nextClearBit(rows.from + rows.count);
    while (block == null || from == block.entry.rows() || !isWanted(block)) {
      if (!entries.hasNext()) {
        block = null;
        return 0;
      }
      open(entries.next());
      from = spoiled.nextClearBit(0);
    }
    int nextSpoiled = spoiled.nextSetBit(from);
    int end = nextSpoiled < 0 ? block.entry.rows() : nextSpoiled;
    rows.setDense(from, Math.min(BATCH_ROWS, end - from));
    return rows.count;
  }

  /** The current batch, which holds until {@link #next}. Columns are decoded on demand. */
  public StructVector batch() throws IOException {
    if (batch == null) {
      if (reader == null) {
        Block current = requireNonNull(block);
        Source row = requireNonNull(plan, "bind a view first").row();
        List<Node> wanted = new ArrayList<>();
        collect(current.root, row, request.projection, wanted);
        current.load(wanted);
        reader = NodeReader.of(current, current.root, "", row, request.skipped);
      }
      batch = (StructVector) reader.read(rows);
    }
    return batch;
  }

  /** The offset of the current block, or the range's nearer end before and after. */
  public long position() {
    if (block != null) {
      return block.entry.offset();
    }
    return entries.hasNext() ? request.start : request.end;
  }

  @Override
  public void close() throws IOException {
    buffers.close();
    file.close();
  }

  private void open(BlockEntry entry) throws IOException {
    block = null;
    reader = null;
    blockWanted = false;
    spoiled.clear();
    try {
      Block opened = new Block(file.bytes, entry, buffers);
      if (request.skipCorrupt && isWanted(opened)) {
        // Damage must be found before the first row is out, and spoil every query alike.
        SpoiledRows found = new SpoiledRows(opened, planSoFar().row());
        found.report(request.skipped::corrupt);
        spoiled = found.rows;
      }
      block = opened;
    } catch (CorruptDataException e) {
      if (!request.skipCorrupt) {
        throw e;
      }
      request.skipped.corrupt(e, entry.rows());
    }
  }

  /** If no view is bound or expected, the file's own history says which types are right. */
  private Plan planSoFar() {
    View writer = file.header().orElseThrow().writer();
    return plan != null ? plan : expected != null ? expected : Plan.of(writer, writer);
  }

  private boolean isWanted(Block candidate) {
    if (plan == null) {
      return true;
    }
    blockWanted = blockWanted || new BlockPruner(plan, candidate.root).mayMatch(request.filter);
    return blockWanted;
  }

  private static void collect(Node node, Source source, Projection projection, List<Node> nodes) {
    nodes.add(node);
    for (int i = 0; i < source.children().size(); i++) {
      Projection inner =
          !source.boxed() && source.type() instanceof StructType struct
              ? projection.field(struct.fields().get(i))
              : projection;
      if (inner != null) {
        for (Source child : source.children().get(i).sources()) {
          node.children(child.id()).forEach(found -> collect(found, child, inner, nodes));
        }
      }
    }
  }
}
