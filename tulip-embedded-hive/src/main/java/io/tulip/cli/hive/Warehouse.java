package io.tulip.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The embedded Hive's directory, locked against other processes while it is open. */
final class Warehouse implements Closeable {
  /** Marks the directory as a warehouse, carries the lock, and holds the path it was made at. */
  private static final String MARKER = "warehouse.lock";

  /** What Derby's URLs or Hadoop's paths, lists, globs and variables would take for syntax. */
  private static final Pattern UNUSABLE = Pattern.compile("[;:,%$#?*\\[\\]{}\\\\\\p{Cntrl}]");

  private final Path root;
  private final FileChannel marker;
  private final Scratch scratch;

  private Warehouse(Path root, FileChannel marker, Scratch scratch) {
    this.root = root;
    this.marker = marker;
    this.scratch = scratch;
  }

  static Warehouse lock(Path directory) throws IOException {
    Path root = directory.toFile().getCanonicalFile().toPath();
    checkUsable(root);
    Files.createDirectories(root);
    FileChannel marker = FileChannel.open(root.resolve(MARKER), CREATE, READ, WRITE);
    try {
      if (marker.tryLock() == null) {
        throw refusal(root, "another process has it open; wait for that one, or use another");
      }
      checkOrRecordOrigin(root, marker);
      return new Warehouse(root, marker, Scratch.create(root.resolve("scratch")));
    } catch (IOException | RuntimeException e) {
      marker.close();
      throw e;
    }
  }

  Path tables() {
    return root.resolve("tables");
  }

  Path metastore() {
    return root.resolve("metastore");
  }

  Path logs() {
    return root.resolve("logs");
  }

  Path promptHistory() {
    return root.resolve("history");
  }

  Path scratch() {
    return scratch.path();
  }

  @Override
  public void close() throws IOException {
    try (marker) {
      scratch.close();
    }
  }

  private static void checkUsable(Path root) throws IOException {
    Matcher unusable = UNUSABLE.matcher(root.toString());
    if (unusable.find()) {
      throw refusal(root, "Hive misreads '" + unusable.group() + "' in a path; use another");
    }
    if (!Files.exists(root) || Files.exists(root.resolve(MARKER))) {
      return;
    }
    if (!Files.isDirectory(root)) {
      throw refusal(root, "it is not a directory");
    }
    try (Stream<Path> files = Files.list(root)) {
      if (files.findAny().isPresent()) {
        throw refusal(root, "it holds other files; name a new or empty directory");
      }
    }
  }

  private static void checkOrRecordOrigin(Path root, FileChannel marker) throws IOException {
    // Through the locked channel: closing any other handle on the file would drop the lock.
    String origin = new String(Channels.newInputStream(marker).readAllBytes(), UTF_8);
    if (origin.isEmpty()) {
      marker.write(UTF_8.encode(root.toString()));
      Files.writeString(root.resolve(".gitignore"), "*\n");
    } else if (!origin.equals(root.toString())) {
      // The metastore holds absolute paths, so a copy would write into the original's tables.
      throw refusal(root, "it was created at " + origin + " and works only there");
    }
  }

  private static IOException refusal(Path root, String reason) {
    return new IOException("cannot use the warehouse " + root + ": " + reason);
  }
}
