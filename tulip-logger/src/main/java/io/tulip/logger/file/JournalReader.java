package io.tulip.logger.file;

import static io.tulip.logger.file.JournalWriter.FRAME_START;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link JournalWriter} wrote, up to the frame that a crash may have cut. */
final class JournalReader {
  private final RandomAccessFile file;
  private @Nullable Owner owner;
  private @Nullable History history;
  private boolean damaged;

  JournalReader(RandomAccessFile file) throws IOException {
    this.file = file;
    Cursor first = nextFrame();
    if (first != null && !damaged) {
      owner = Owner.read(first);
      history = History.parse(new String(first.readBinary(), UTF_8));
    }
  }

  /** Null if the journal has no first frame. */
  @Nullable History history() {
    return history;
  }

  boolean isOfAnotherRunningProcess() {
    return owner != null && owner.isAnotherRunningProcess();
  }

  /** Whether a frame so far has failed its checksum, and was passed over. */
  boolean isDamaged() {
    return damaged;
  }

  void copyRowsTo(TulipWriter writer) throws IOException {
    for (Cursor frame; (frame = nextFrame()) != null; ) {
      while (frame.remaining() > 0) {
        int length = frame.readLength();
        writer.write(frame.array(), frame.take(length), length);
      }
    }
  }

  private @Nullable Cursor nextFrame() throws IOException {
    byte[] start = new byte[FRAME_START];
    while (remaining() >= FRAME_START) {
      file.readFully(start);
      int length = Bytes.loadInt(start, 0);
      if (length <= 0 || length > remaining()) {
        // A writer's frames are never empty, so only a length beyond the end is a mere cut.
        damaged |= length <= 0;
        return null;
      }
      byte[] content = new byte[length];
      file.readFully(content);
      if (JournalWriter.checksum(content, 0, length) == Bytes.loadInt(start, Integer.BYTES)) {
        return new Cursor(content, 0, length);
      }
      damaged = true;
    }
    return null;
  }

  private long remaining() throws IOException {
    return file.length() - file.getFilePointer();
  }
}
