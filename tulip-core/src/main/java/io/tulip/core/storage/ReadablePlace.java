package io.tulip.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** As much of a {@link Place} as a reader needs to tell which of a directory's files are live. */
@Internal
public interface ReadablePlace {
  /** Whether Hive and Hadoop pass over this name. */
  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  ReadablePlace child(String name);

  boolean exists() throws IOException;

  /** Empty if there is no such file. */
  Optional<FileStamp> stamp() throws IOException;

  InputStream read() throws IOException;

  default boolean has(String name) throws IOException {
    return child(name).stamp().isPresent();
  }

  /** Empty if there is no such file. */
  default Optional<String> readText() throws IOException {
    try (InputStream in = read()) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (FileNotFoundException e) {
      // Java throws the same for a file that may not be read.
      if (exists()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
