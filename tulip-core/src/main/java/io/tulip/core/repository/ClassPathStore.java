package io.tulip.core.repository;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/** Resources under a prefix. A class path cannot be listed, so versions are counted up from 1. */
record ClassPathStore(ClassLoader loader, String prefix) implements Store {
  @Override
  public List<String> list(String directory) {
    return Stream.iterate(1, version -> version + 1)
        .map(Repository::fileName)
        .takeWhile(file -> loader.getResource(resource(directory, file)) != null)
        .toList();
  }

  @Override
  public byte[] read(String directory, String file) throws IOException {
    try (InputStream in = loader.getResourceAsStream(resource(directory, file))) {
      if (in == null) {
        throw new FileNotFoundException(resource(directory, file));
      }
      return in.readAllBytes();
    }
  }

  @Override
  public boolean create(String directory, String file, byte[] content) {
    throw Repository.cannotCommitTo("classpath", null);
  }

  private String resource(String directory, String file) {
    return (prefix + "/" + directory + "/" + file).replaceAll("/+", "/").replaceFirst("^/", "");
  }

  @Override
  public String toString() {
    return "classpath:" + prefix;
  }
}
