package io.tulip.core.file;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Projection;
import io.tulip.core.plan.Skipped;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks that start in a range of a file, as batches of rows. Not thread-safe.
 *
 * <p>A reader in Hive's row mode learns its table only after the first row, so the view is given
 * apart, by {@link #bind}, and rows are filtered from then on.
 */
@Internal
public final class Scan implements BatchSource {
  public static final int BATCH_ROWS = 1024;

  // Decoding through a gap between wanted rows is quicker than another batch, up to this size.
  private static final int MAX_GAP_ROWS = 256;
  // Some encodings decode all the rows between a batch's first and its last.
  private static final int MAX_REACH_ROWS = 32 << 10;

  private final TulipFile file;
  private final Request request;
  private final BlockSearch search;
  // The rows of the batch, and the first one after them.
  private final Span span = new Span();
  private int[] picks = new int[BATCH_ROWS];
  private int nextRow;

  private @Nullable View view;
  private @Nullable Plan plan;
  private @Nullable NodeReader reader;
  private @Nullable StructVector batch;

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

    public Request withFilter(Filter other) {
      return new Request(start, end, projection, other, skipCorrupt, skipped);
    }

    List<BlockEntry> blocksOf(TulipFile file) {
      return file.blocks().stream().filter(this::owns).toList();
    }
  }

  /** Takes over the file. It leaves out the rows that fail the filter only where that pays. */
  public Scan(TulipFile file, Request request) {
    this(file, request, request.blocksOf(file), false);
  }

  Scan(TulipFile file, Request request, List<BlockEntry> entries, boolean isExact) {
    this.file = file;
    this.request = request;
    search = new BlockSearch(file, request, entries, isExact);
  }

  /** Takes over the file, and gives only the rows that meet the filter. */
  public static Scan exact(TulipFile file, Request request) {
    return new Scan(file, request, request.blocksOf(file), true);
  }

  /** Replaces the request's filter. It takes effect when a view is bound. */
  public void setFilter(Filter filter) {
    search.setFilter(filter);
  }

  /** For an engine that wants other batches than {@link #BATCH_ROWS}. Call it before the first. */
  public void setBatchRows(int most) {
    picks = new int[most];
  }

  /** Sets the columns that batches have. Fails if the file does not belong to their table. */
  public void bind(View columns) {
    if (!Objects.equals(columns, view)) {
      plan = file.planFor(columns);
      if (plan != null) {
        search.bind(plan, columns.columns());
      }
      view = columns;
      reader = null;
      batch = null;
    }
  }

  /** Says which view will probably be bound, so that the first block is held to the same types. */
  public void expect(View columns) {
    search.expect(file.planFor(columns));
  }

  @Override
  public int next() throws IOException {
    batch = null;
    search.catchUp();
    int from = search.block() == null ? -1 : search.wanted.nextSetBit(nextRow);
    if (from < 0) {
      reader = null;
      if (!search.advance(false)) {
        return 0;
      }
      from = search.wanted.nextSetBit(0);
    }
    pickRows(from, search.nextSpoiled(from));
    return span.size;
  }

  @Override
  public StructVector batch() throws IOException {
    if (batch == null) {
      if (reader == null) {
        Block block = requireNonNull(search.block());
        block.load(
            block.outline.nodesOf(request.projection, requireNonNull(plan, "bind a view first")));
        reader = NodeReader.of(block, block.root, "", plan.row(), request.skipped);
      }
      batch = (StructVector) reader.read(span);
    }
    return batch;
  }

  /** Whether the directories leave any block to read. Call it after {@link #bind}. */
  public boolean mayHaveRows() throws IOException {
    return search.mayHaveRows();
  }

  /** The memory that holds the file's bytes, as stored and inflated. Vectors are not counted. */
  public long heldBytes() {
    return file.bytes.heldBytes() + search.heldBytes();
  }

  /** The offset of the current block, or the range's nearer end before and after. */
  public long position() {
    Block block = search.block();
    if (block != null) {
      return block.outline.entry().offset();
    }
    return search.hasNext() ? request.start : request.end;
  }

  @Override
  public void close() throws IOException {
    search.close();
    file.close();
  }

  BlockSearch search() {
    return search;
  }

  private void pickRows(int from, int limit) {
    if (search.wantsAll()) {
      span.setDense(from, Math.min(limit - from, picks.length));
      nextRow = from + span.count;
      return;
    }
    int end = Math.min(limit, from + MAX_REACH_ROWS);
    int count = 0;
    int last = from;
    for (int row = from;
        row >= 0 && row < end && row - last <= MAX_GAP_ROWS && count < picks.length;
        row = search.wanted.nextSetBit(row + 1)) {
      picks[count++] = row;
      last = row;
    }
    nextRow = last + 1;
    if (nextRow - from == count) {
      span.setDense(from, count);
    } else {
      span.setPicked(picks, count);
    }
  }
}
