package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.storage.Input;
import io.tulip.core.wire.Bytes;
import java.io.IOException;

/**
 * An input on which each read is a round trip, as on an object store. A block is small beside what
 * arrives in the time of one, so reading through the columns that nobody wants beats asking twice.
 */
@Internal
public final class ReadAhead implements Input {
  private static final int WINDOW_BYTES = 8 << 20;
  // The two ends and a directory, which is all that a count or a skipped split may need.
  private static final int EXACT_READS = 3;

  private final Input input;
  private int reads;
  private byte[] window = Bytes.EMPTY;
  private long start;
  private long end;

  /** Takes over the input. */
  public ReadAhead(Input input) {
    this.input = input;
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public long length() {
    return input.length();
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    if (position < start || position + length > end) {
      int size = (int) Math.min(WINDOW_BYTES, length() - position);
      if (++reads <= EXACT_READS || length >= size) {
        input.read(position, into, offset, length);
        return;
      }
      window = window.length < size ? new byte[size] : window;
      // Empty until the read has succeeded.
      end = start;
      input.read(position, window, 0, size);
      start = position;
      end = position + size;
    }
    System.arraycopy(window, (int) (position - start), into, offset, length);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
