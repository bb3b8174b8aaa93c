package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.wire.WireBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a file's rows back in canonical form, with the fields that no history knows. */
@Internal
public final class RowReader implements Closeable {
  private final TulipFile file;
  private final Iterator<BlockEntry> entries;
  private final Block.Buffers buffers = new Block.Buffers();
  private @Nullable Assembler rows;

  /** Takes over the file. */
  public RowReader(TulipFile file) {
    this(file, file.blocks());
  }

  /** Takes over the file, and reads only these of its blocks. */
  public RowReader(TulipFile file, List<BlockEntry> blocks) {
    this.file = file;
    this.entries = blocks.iterator();
  }

  /** Replaces the buffer's content with the next row, or returns false at the end. */
  public boolean next(WireBuffer row) throws IOException {
    while (rows == null || !rows.hasNext()) {
      if (!entries.hasNext()) {
        return false;
      }
      Block block = new Block(file.bytes, entries.next(), buffers);
      block.loadAll();
      rows = new Assembler(block, block.root);
    }
    rows.writeRow(row);
    return true;
  }

  @Override
  public void close() throws IOException {
    buffers.close();
    file.close();
  }
}
