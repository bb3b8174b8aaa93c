package io.tulip.core.file;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.schema.View;
import io.tulip.core.wire.WireBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file from rows as bytes, of any version of a schema. Not thread-safe. Between its calls,
 * another thread may write one of its blocks to the stream, to free the memory that writers share.
 */
public final class TulipWriter implements Closeable {
  static final long MAX_BLOCK_WEIGHT = 48 << 20;

  private final OutputStream out;
  private final int blockRows;
  private final Compression compression;
  private final Shredder shredder;
  private final MemoryShare memory = new MemoryShare(this::giveWay);
  private final WireBuffer footer = new WireBuffer();
  private long rows;
  private long rowBytes;
  private int blocks;
  private boolean finished;
  private boolean broken;
  private @Nullable Exception failureToGiveWay;

  /** Takes over the stream, and closes it on failure. {@code writer} goes into the header. */
  public TulipWriter(OutputStream out, View writer) throws IOException {
    this(out, writer, Limits.MAX_BLOCK_ROWS);
  }

  /** As above, with smaller blocks. */
  public TulipWriter(OutputStream out, View writer, int blockRows) throws IOException {
    this(out, writer, blockRows, Compression.ZSTD);
  }

  /** As above, with a choice of compression. */
  public TulipWriter(OutputStream out, View writer, int blockRows, Compression compression)
      throws IOException {
    this.out = out;
    this.compression = compression;
    this.shredder = new Shredder(writer.history());
    this.blockRows = Math.min(blockRows, Limits.MAX_BLOCK_ROWS);
    try {
      writeHeader(writer);
    } catch (IOException | RuntimeException e) {
      try (out) {
        throw e;
      }
    }
  }

  /** Adds a row. One that is malformed is refused whole, and the writer stays usable. */
  public void write(byte[] row, int offset, int length) throws IOException {
    memory.lock();
    try {
      writeRow(row, offset, length);
    } finally {
      memory.unlock();
    }
  }

  /** Adds a block from a {@link BlockBuilder}, after the rows so far. */
  public void write(SealedBlock block) throws IOException {
    memory.lock();
    try {
      requireOpen();
      seal(true);
      broken = true;
      emit(block);
      broken = false;
    } finally {
      memory.unlock();
    }
    rows += block.rows;
    rowBytes += block.rowBytes;
  }

  public long rows() {
    return rows;
  }

  /** The size of the rows as they were given. */
  public long rowBytes() {
    return rowBytes;
  }

  /** Completes the file. After a failed write it fails too, and leaves no footer. */
  @Override
  public void close() throws IOException {
    if (finished) {
      return;
    }
    memory.lock();
    try (Closeable unused = this::closeStream) {
      if (broken) {
        throw new IOException("the file is incomplete: an earlier write failed", failureToGiveWay);
      }
      seal(false);
      WireBuffer end = new WireBuffer();
      Layout.writeFrame(Layout.FOOTER, footer, end);
      end.writeFixed32(end.size());
      end.writeRaw(Layout.MAGIC, 0, Layout.MAGIC.length);
      emit(end);
    } finally {
      memory.unlock();
    }
  }

  /** Closes the stream without a footer, so that nobody takes the file for complete. */
  public void abort() throws IOException {
    memory.lock();
    try {
      closeStream();
    } finally {
      memory.unlock();
    }
  }

  private void writeRow(byte[] row, int offset, int length) throws IOException {
    requireOpen();
    try {
      add(row, offset, length);
    } catch (TulipException e) {
      throw e.in("row " + (rows + 1));
    }
    rows++;
    rowBytes += length;
    long weight = shredder.weight();
    if (!memory.covers(weight)) {
      seal(false);
      memory.release();
    } else if (shredder.rows() >= blockRows || weight >= MAX_BLOCK_WEIGHT) {
      seal(true);
    }
  }

  /** Runs for another writer, so a failure waits for this one's next call. */
  private void giveWay() {
    try {
      if (!broken) {
        seal(false);
      }
    } catch (IOException | RuntimeException e) {
      failureToGiveWay = e;
    } finally {
      freeMemory();
    }
  }

  private void closeStream() throws IOException {
    if (!finished) {
      finished = true;
      freeMemory();
      out.close();
    }
  }

  private void freeMemory() {
    shredder.clear(false);
    memory.release();
  }

  private void add(byte[] row, int offset, int length) throws IOException {
    try {
      shredder.add(row, offset, length);
    } catch (BlockLoad.Overflow full) {
      seal(false);
      shredder.clear(false);
      shredder.add(row, offset, length);
    }
  }

  private void writeHeader(View writer) throws IOException {
    WireBuffer content = new WireBuffer();
    Header.of(writer).write(content);
    WireBuffer start = new WireBuffer();
    start.writeRaw(Layout.MAGIC, 0, Layout.MAGIC.length);
    Layout.writeFrame(Layout.HEADER, content, start);
    footer.writeVarint(start.size());
    emit(start);
    // If the writer dies now, it must not leave a file of no bytes, which counts as complete.
    out.flush();
  }

  private void seal(boolean keepMemory) throws IOException {
    if (shredder.rows() == 0) {
      return;
    }
    broken = true;
    emit(new SealedBlock(shredder, compression));
    shredder.clear(keepMemory);
    broken = false;
  }

  private void requireOpen() throws IOException {
    if (finished || broken) {
      throw new IOException(
          "cannot write a row: the file is closed, or an earlier write failed", failureToGiveWay);
    }
  }

  private void emit(SealedBlock block) throws IOException {
    if (++blocks > Limits.MAX_FILE_BLOCKS) {
      throw new TulipException(
          "a file has more than the limit of %d blocks; write more files, or fewer at once"
              .formatted(Limits.MAX_FILE_BLOCKS));
    }
    emit(block.directory);
    emit(block.chunks);
    new BlockEntry(0, block.directory.size(), block.chunks.size(), block.rows).write(footer);
  }

  private void emit(WireBuffer bytes) throws IOException {
    out.write(bytes.array(), 0, bytes.size());
  }
}
