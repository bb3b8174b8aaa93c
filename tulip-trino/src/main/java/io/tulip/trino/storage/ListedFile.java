package io.tulip.trino.storage;

import io.trino.filesystem.Location;

/** A file as it was when its directory was listed. */
public record ListedFile(String path, long length, long modifiedMillis) {
  Location location() {
    return Location.of(path);
  }
}
