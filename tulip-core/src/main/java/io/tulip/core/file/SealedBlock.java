package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.wire.WireBuffer;

/**
 * A block as a file will hold it. It stands alone, so one thread may encode it and another write
 * it.
 */
@Internal
public final class SealedBlock {
  final WireBuffer directory = new WireBuffer();
  final WireBuffer chunks = new WireBuffer();
  final int rows;
  final long rowBytes;

  SealedBlock(BlockColumns columns, Compression compression) {
    WireBuffer content = new WireBuffer();
    Directory.write(BlockEncoder.encode(columns.root(), compression, chunks), content);
    Layout.writeFrame(Layout.DIRECTORY, content, directory);
    if (directory.size() > Limits.MAX_FRAME_BYTES || chunks.size() > Limits.MAX_BLOCK_BYTES) {
      throw new TulipException("a row is too large for a block; split it");
    }
    rows = columns.rows();
    rowBytes = columns.rowBytes();
  }
}
