package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import io.tulip.core.schema.History;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Utf8Writer;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one block, split into columns. Typed values come in as a {@link RowSink}, and bare
 * rows through a {@link Shredder}. Each {@code add} takes all that it is given or, if it throws,
 * nothing. Not thread-safe.
 */
@Internal
public final class BlockColumns implements RowSink {
  private static final long MAX_WEIGHT = 48 << 20;
  // A slot and a value.
  private static final int BYTES_PER_VALUE = Integer.BYTES + Long.BYTES;
  // A node with its smallest arrays.
  private static final long BYTES_PER_NODE = 256;
  // What a typed value, apart from its text, is taken to need in a bare row; and the most it can.
  private static final int USUAL_ROW_BYTES = 4;
  private static final int MOST_ROW_BYTES = 14;

  private final BlockLoad load = new BlockLoad();
  private final Shredder shredder;
  private final WireBuffer utf8 = WireBuffer.forRow();
  private NodeBuilder root = NodeBuilder.newRoot(load);
  private long rowBytes;
  private long valueCount;

  // The typed row that is being added: its open struct or container, the slot there, and its size.
  private NodeBuilder open = root;
  private int slot;
  private int rowValues;
  private long rowText;

  public BlockColumns() {
    this(null);
  }

  /** With a history, it refuses bare rows that say they are of another schema. */
  public BlockColumns(@Nullable History history) {
    shredder = new Shredder(history);
  }

  public int rows() {
    return root.count;
  }

  /** About how much memory the rows take. */
  public long weight() {
    return rowBytes + valueCount * BYTES_PER_VALUE + load.nodes() * BYTES_PER_NODE;
  }

  public boolean isFull() {
    return rows() >= Limits.MAX_BLOCK_ROWS || weight() >= MAX_WEIGHT;
  }

  /** Throws {@link BlockOverflow} if the block cannot take the row. */
  public <T> void add(T row, ValueWriter<T> writer) {
    int before = rows();
    rowValues = 0;
    rowText = 0;
    try {
      writer.write(row, this);
      // So that the row can always be read back as a bare one.
      if (rowText + (long) rowValues * MOST_ROW_BYTES > Limits.MAX_ROW_BYTES) {
        throw WireBuffer.rowTooLarge();
      }
      load.check(root, valueCount + rowValues);
    } catch (RuntimeException refusal) {
      root.truncate(before);
      throw refusal;
    }
    valueCount += rowValues;
    rowBytes += rowText + (long) rowValues * USUAL_ROW_BYTES;
  }

  /** As above, for a bare row of any version. */
  public void add(byte[] row, int offset, int length) {
    int before = rows();
    try {
      int values = shredder.add(root, row, offset, length);
      load.check(root, valueCount + values);
      valueCount += values;
    } catch (RuntimeException refusal) {
      root.truncate(before);
      throw refusal;
    }
    rowBytes += length;
  }

  /** As above, for a copy of another's rows. */
  public void addAll(BlockColumns other) {
    int before = rows();
    if (before + other.rows() > Limits.MAX_BLOCK_ROWS) {
      throw new BlockOverflow(Limits.MAX_BLOCK_ROWS, "rows");
    }
    try {
      root.append(other.root, before);
      load.check(root, valueCount + other.valueCount);
    } catch (BlockOverflow full) {
      root.truncate(before);
      throw full;
    }
    valueCount += other.valueCount;
    rowBytes += other.rowBytes;
  }

  @Override
  public void putNumber(int id, int wireType, long value) {
    column(id, wireType).add(slot, value);
  }

  @Override
  public void putBytes(int id, byte[] bytes, int start, int length) {
    rowText += length;
    if (rowText > Limits.MAX_ROW_BYTES) {
      throw WireBuffer.rowTooLarge();
    }
    column(id, Wire.BINARY).addBytes(slot, bytes, start, length);
  }

  @Override
  public boolean putString(int id, String text) {
    utf8.clear();
    if (!Utf8Writer.write(text, utf8)) {
      return false;
    }
    int length = new Cursor(utf8.array(), 0, utf8.size()).readLength();
    putBytes(id, utf8.array(), utf8.size() - length, length);
    return true;
  }

  @Override
  public void beginStruct(int id) {
    if (id == ROW) {
      slot = root.count;
      open = root;
    } else {
      open = column(id, Wire.STRUCT);
    }
    open.slotInParent = slot;
    open.addSlot(slot);
    slot = open.count - 1;
  }

  @Override
  public void endStruct(int id) {
    slot = open.slotInParent;
    open = open.parent;
  }

  @Override
  public void beginList(int id, int size, int elementType) {
    beginContainer(column(id, Node.tag(Wire.LIST, elementType)), size);
  }

  @Override
  public void beginMap(int id, int size, int keyType, int valueType) {
    beginContainer(column(id, Wire.MAP), size);
  }

  @Override
  public void endContainer(int id) {
    if (slot != open.entries - 1) {
      throw new IllegalStateException("a container has other entries than it announced");
    }
    endStruct(id);
  }

  NodeBuilder root() {
    return root;
  }

  /** Of bare rows, exactly. Of typed ones, an estimate. */
  long rowBytes() {
    return rowBytes;
  }

  /** Forgets the rows. With {@code keepMemory}, the columns that they used keep their arrays. */
  public void clear(boolean keepMemory) {
    load.clear();
    if (keepMemory) {
      root.clear();
    } else {
      root = NodeBuilder.newRoot(load);
      open = root;
    }
    rowBytes = 0;
    valueCount = 0;
  }

  /** Call before reading {@link #slot}, since a container's first part starts the next entry. */
  private NodeBuilder column(int id, int tag) {
    if (++rowValues > Limits.MAX_VALUES) {
      throw new BlockOverflow(Limits.MAX_VALUES, "values");
    }
    if (id > SECOND_PART) {
      return open.child(id, tag);
    }
    if (id == FIRST_PART) {
      slot++;
    }
    return open.child(id - FIRST_PART, tag);
  }

  private void beginContainer(NodeBuilder container, int size) {
    container.slotInParent = slot;
    slot = container.addContainer(slot, size) - 1;
    open = container;
  }
}
