package io.tulip.core.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** One directory's files by name, on any file system. Any of them may vanish at any time. */
public interface Folder {
  /** Empty if there is no such file. */
  Optional<FileStamp> find(String name) throws IOException;

  /** Throws {@link FileNotFoundException} if there is no such file. */
  InputStream read(String name) throws IOException;

  /** How messages name a file. */
  String pathOf(String name);

  default boolean has(String name) throws IOException {
    return find(name).isPresent();
  }

  /** Empty if there is no such file. */
  default Optional<String> readText(String name) throws IOException {
    try (InputStream in = read(name)) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (FileNotFoundException e) {
      // Java throws the same for a file that may not be read.
      if (has(name)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  default long checksum(String name) throws IOException {
    try (var in = new CheckedInputStream(read(name), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
