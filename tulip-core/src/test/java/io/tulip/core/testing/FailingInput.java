package io.tulip.core.testing;

import io.tulip.core.storage.Input;
import java.io.IOException;

/** A file in which every read of one offset fails. */
public record FailingInput(byte[] bytes, long badOffset, IOException failure) implements Input {
  @Override
  public String name() {
    return MemoryFile.NAME;
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    if (position <= badOffset && badOffset < position + length) {
      throw failure;
    }
    System.arraycopy(bytes, (int) position, into, offset, length);
  }

  @Override
  public void close() {}
}
