package io.tulip.logger.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.History;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.zip.CRC32C;

/**
 * Appends rows as they come, so that a pending file can take its time to fill large blocks.
 *
 * <p>A journal is a series of frames: the content's length and CRC32C as little-endian u32s, then
 * the content. The first frame has the {@link Owner} and the history, and the others have rows. The
 * history and each row follow their lengths, as varints.
 */
final class JournalWriter {
  static final int FRAME_START = 2 * Integer.BYTES;
  private static final int FRAME_BYTES = 64 << 10;

  private final RandomAccessFile file;
  private WireBuffer frame = newFrame();
  private volatile boolean needsSync;

  JournalWriter(RandomAccessFile file, History history) throws IOException {
    this.file = file;
    Owner.current().write(frame);
    frame.writeBinary(history.toString().getBytes(UTF_8));
    flush();
  }

  static int checksum(byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  void append(byte[] row) throws IOException {
    frame.writeBinary(row);
    if (frame.size() >= FRAME_BYTES) {
      flush();
    }
  }

  /** Makes the rows so far outlast the process. */
  void flush() throws IOException {
    int length = frame.size() - FRAME_START;
    if (length == 0) {
      return;
    }
    Bytes.storeInt(frame.array(), 0, length);
    Bytes.storeInt(frame.array(), Integer.BYTES, checksum(frame.array(), FRAME_START, length));
    file.write(frame.array(), 0, frame.size());
    needsSync = true;
    if (length > 2 * FRAME_BYTES) {
      // One large row must not tie up its size in memory.
      frame = newFrame();
    }
    frame.resize(FRAME_START);
  }

  /** Makes the flushed rows outlast a power cut. Another thread may append meanwhile. */
  void sync() throws IOException {
    if (needsSync) {
      needsSync = false;
      file.getFD().sync();
    }
  }

  private static WireBuffer newFrame() {
    WireBuffer frame = new WireBuffer();
    frame.writeFixed64(0);
    return frame;
  }
}
