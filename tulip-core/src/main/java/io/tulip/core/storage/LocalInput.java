package io.tulip.core.storage;

import io.tulip.core.Internal;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** A file on a mounted disk. */
@Internal
public record LocalInput(String name, RandomAccessFile file, long length) implements Input {
  public static Input open(Path path) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path.toFile(), "r");
    return new LocalInput(path.toString(), file, file.length());
  }

  @Override
  public void read(long position, byte[] into, int offset, int count) throws IOException {
    file.seek(position);
    file.readFully(into, offset, count);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
