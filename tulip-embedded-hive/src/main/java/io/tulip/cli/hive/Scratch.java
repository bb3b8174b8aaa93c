package io.tulip.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** The directory for working files, which is deleted on closing or when the JVM is told to stop. */
final class Scratch implements AutoCloseable {
  private final Path directory;
  private final Path path;
  private final Thread onShutdown = new Thread(this::delete, "delete-scratch");

  private Scratch(Path directory, Path path) {
    this.directory = directory;
    this.path = path;
  }

  /** Starts empty, whatever a killed process left in the directory. */
  static Scratch create(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
    Files.createDirectories(directory);
    var scratch = new Scratch(directory, survivesUri(directory) ? directory : linkTo(directory));
    Runtime.getRuntime().addShutdownHook(scratch.onShutdown);
    return scratch;
  }

  /** A way to the directory that is safe to give to Tez. */
  Path path() {
    return path;
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException alreadyStopping) {
      // The hook runs as well, and finds nothing left to delete.
    }
  }

  /** Tez takes URIs for paths, so for "a b" it would make and use a directory "a%20b". */
  private static boolean survivesUri(Path directory) {
    return !directory.toFile().toURI().toString().contains("%");
  }

  private static Path linkTo(Path directory) throws IOException {
    Path link = Path.of(System.getProperty("java.io.tmpdir"), "tulip-" + UUID.randomUUID());
    return Files.createSymbolicLink(link, directory);
  }

  private void delete() {
    FileUtils.deleteQuietly(directory.toFile());
    FileUtils.deleteQuietly(path.toFile());
  }
}
