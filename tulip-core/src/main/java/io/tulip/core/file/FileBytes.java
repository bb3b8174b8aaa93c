package io.tulip.core.file;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Input;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An input with its end in memory. One read there covers most footers, and all of a small file. */
final class FileBytes implements Input {
  private static final int TAIL_BYTES = 32 << 10;

  private final Input input;
  private final long tailOffset;
  private byte @Nullable [] tail;

  FileBytes(Input input) {
    this.input = input;
    tailOffset = Math.max(0, input.length() - TAIL_BYTES);
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public long length() {
    return input.length();
  }

  /** As many of these bytes as the file has. */
  byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, Math.min(length, length() - position))];
    if (bytes.length > 0) {
      read(position, bytes, 0, bytes.length);
    }
    return bytes;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    if (position < tailOffset) {
      fetch(position, into, offset, length);
      return;
    }
    if (tail == null) {
      byte[] bytes = new byte[(int) (length() - tailOffset)];
      fetch(tailOffset, bytes, 0, bytes.length);
      tail = bytes;
    }
    System.arraycopy(tail, (int) (position - tailOffset), into, offset, length);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private void fetch(long position, byte[] into, int offset, int length) throws IOException {
    try {
      input.read(position, into, offset, length);
    } catch (EOFException e) {
      // As an IOException this would name no file, and some engines take it for the rows' end.
      throw new TulipException(
              "the file shrank to below offset %d while it was read; run this again"
                  .formatted(position + length),
              e)
          .in(name());
    }
  }
}
