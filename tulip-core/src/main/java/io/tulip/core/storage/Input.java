package io.tulip.core.storage;

import java.io.Closeable;
import java.io.IOException;

/** A file that can be read at any position. */
public interface Input extends Closeable {
  /** How messages name the file. */
  String name();

  long length();

  /** Reads exactly {@code length} bytes. */
  void read(long position, byte[] into, int offset, int length) throws IOException;

  static Input of(String name, byte[] bytes) {
    return new Input() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public long length() {
        return bytes.length;
      }

      @Override
      public void read(long position, byte[] into, int offset, int length) {
        System.arraycopy(bytes, (int) position, into, offset, length);
      }

      @Override
      public void close() {}
    };
  }
}
