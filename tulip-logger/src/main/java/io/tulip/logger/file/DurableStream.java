package io.tulip.logger.file;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;

/** Reaches the disk before it closes. A channel would not do: an interrupt closes those. */
final class DurableStream extends FileOutputStream {
  DurableStream(Path path) throws IOException {
    super(path.toFile());
  }

  @Override
  public void close() throws IOException {
    try (Closeable unused = super::close) {
      getFD().sync();
    }
  }
}
