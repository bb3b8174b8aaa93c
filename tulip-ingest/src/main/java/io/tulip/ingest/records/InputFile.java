package io.tulip.ingest.records;

import io.tulip.core.storage.Place;
import io.tulip.ingest.work.WorkDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One input: a file, or a stream.
 *
 * @param length in bytes as stored, or {@link #STREAM} for one that can be read only once
 */
public record InputFile(String name, long length, Opener opener) {
  static final long STREAM = -1;

  /** Gives the bytes as stored. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  public static InputFile of(Place file) throws IOException {
    return new InputFile(
        file.toString(), file.isRegularFile() ? file.length() : STREAM, file::read);
  }

  public static InputFile ofStream(String name, InputStream stream) {
    return new InputFile(name, STREAM, () -> stream);
  }

  /** This input or, for a stream, a copy that can be read again. */
  InputFile rereadable(WorkDirectory work) throws IOException {
    if (length != STREAM) {
      return this;
    }
    Path copy = work.newFile();
    try (InputStream in = opener.open()) {
      return new InputFile(name, Files.copy(in, copy), () -> Files.newInputStream(copy));
    }
  }
}
