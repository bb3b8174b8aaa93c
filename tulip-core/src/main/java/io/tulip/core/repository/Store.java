package io.tulip.core.repository;

import io.tulip.core.Internal;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.util.List;

/** Where a {@link Repository} keeps its files. {@code toString} names the place for messages. */
@Internal
public interface Store {
  static Store at(Place directory) {
    return new DirectoryStore(directory);
  }

  /** The names in a schema's directory; none if it is missing. */
  List<String> list(String directory) throws IOException;

  byte[] read(String directory, String file) throws IOException;

  /**
   * Creates a file whole or not at all, and returns false if it exists. Of processes that race for
   * one name, exactly one succeeds.
   */
  boolean create(String directory, String file, byte[] content) throws IOException;
}
