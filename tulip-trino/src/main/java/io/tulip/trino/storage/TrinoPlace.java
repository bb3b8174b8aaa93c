package io.tulip.trino.storage;

import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInputFile;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.ReadablePlace;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** A path on one of Trino's file systems. */
record TrinoPlace(TrinoFileSystem files, Location location) implements ReadablePlace {
  @Override
  public TrinoPlace child(String name) {
    return new TrinoPlace(files, location.appendPath(name));
  }

  @Override
  public boolean exists() throws IOException {
    return files.newInputFile(location).exists();
  }

  @Override
  public Optional<FileStamp> stamp() throws IOException {
    TrinoInputFile file = files.newInputFile(location);
    try {
      return Optional.of(
          new FileStamp(file.length(), file.lastModified().toEpochMilli(), location.fileName()));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  @Override
  public InputStream read() throws IOException {
    return files.newInputFile(location).newStream();
  }

  @Override
  public String toString() {
    return location.toString();
  }
}
