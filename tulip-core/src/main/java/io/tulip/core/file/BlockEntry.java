package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.WireBuffer;

/** The footer's entry for a block, which is a directory followed by chunks. */
@Internal
public record BlockEntry(long offset, int directoryBytes, int chunkBytes, int rows) {
  static BlockEntry read(long offset, Cursor in) {
    return new BlockEntry(
        offset,
        in.readCount(Limits.MAX_FRAME_BYTES),
        in.readCount(Limits.MAX_BLOCK_BYTES),
        in.readCount(Limits.MAX_BLOCK_ROWS));
  }

  void write(WireBuffer out) {
    out.writeVarint(directoryBytes);
    out.writeVarint(chunkBytes);
    out.writeVarint(rows);
  }

  long chunksOffset() {
    return offset + directoryBytes;
  }

  /** The offset after its last byte. */
  public long end() {
    return chunksOffset() + chunkBytes;
  }
}
