package io.tulip.core.file;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.sink.JavaWriters;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.WireBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file from typed rows, or from bare ones of any version of a schema. Not thread-safe.
 * Between its calls, another thread may write one of its blocks to the stream, to free the memory
 * that writers share.
 */
public final class TulipWriter implements Closeable {

  private final OutputStream out;
  private final View view;
  private final int blockRows;
  private final Compression compression;
  private final BlockColumns columns;
  private final MemoryShare memory = new MemoryShare(this::giveWay);
  private final WireBuffer footer = new WireBuffer();
  private @Nullable ValueWriter<Object> javaRows;
  private long rows;
  private long sealedRowBytes;
  private int blocks;
  private boolean finished;
  private boolean broken;
  private @Nullable Exception failureToGiveWay;

  /** Starts a local file for rows of a history's newest version. Fails if the file exists. */
  public static TulipWriter create(Path file, History history) throws IOException {
    return new TulipWriter(
        Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), View.of(history));
  }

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
    this.view = writer;
    this.compression = compression;
    this.columns = new BlockColumns(writer.history());
    this.blockRows = Math.min(blockRows, Limits.MAX_BLOCK_ROWS);
    try {
      writeHeader(writer);
    } catch (IOException | RuntimeException e) {
      try (out) {
        throw e;
      }
    }
  }

  /**
   * Adds a row, given its values by name. Those that are left out are NULL. A struct is such a map
   * too. If a value does not fit exactly, the row is refused whole, and the writer stays usable.
   */
  public void write(Map<String, ?> row) throws IOException {
    if (javaRows == null) {
      javaRows = JavaWriters.of(Slot.root(view.columns()));
    }
    write(row, javaRows);
  }

  /** Adds a bare row. One that is malformed is refused whole, and the writer stays usable. */
  public void write(byte[] row, int offset, int length) throws IOException {
    add(block -> block.add(row, offset, length));
  }

  /** Adds a row of typed values, which go straight into columns. It too is refused whole. */
  public <T> void write(T row, ValueWriter<T> writer) throws IOException {
    add(block -> block.add(row, writer));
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
  }

  public long rows() {
    return rows;
  }

  /** The size of the rows as bare ones. For typed rows it is an estimate. */
  public long rowBytes() {
    memory.lock();
    try {
      return sealedRowBytes + columns.rowBytes();
    } finally {
      memory.unlock();
    }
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

  private void add(Consumer<BlockColumns> row) throws IOException {
    memory.lock();
    try {
      requireOpen();
      try {
        row.accept(columns);
      } catch (BlockOverflow full) {
        seal(false);
        columns.clear(false);
        row.accept(columns);
      }
      rows++;
      sealIfDue();
    } catch (TulipException e) {
      throw e.in("row " + (rows + 1));
    } finally {
      memory.unlock();
    }
  }

  private void sealIfDue() throws IOException {
    if (!memory.covers(columns.weight())) {
      seal(false);
      memory.release();
    } else if (columns.rows() >= blockRows || columns.isFull()) {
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
    columns.clear(false);
    memory.release();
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
    if (columns.rows() == 0) {
      return;
    }
    broken = true;
    emit(new SealedBlock(columns, compression));
    columns.clear(keepMemory);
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
    sealedRowBytes += block.rowBytes;
    emit(block.directory);
    emit(block.chunks);
    new BlockEntry(0, block.directory.size(), block.chunks.size(), block.rows).write(footer);
  }

  private void emit(WireBuffer bytes) throws IOException {
    out.write(bytes.array(), 0, bytes.size());
  }
}
