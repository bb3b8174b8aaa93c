package io.tulip.serde.storage;

import io.tulip.core.repository.Repository;
import io.tulip.core.repository.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A repository on any Hadoop file system. Only HDFS takes commits: its rename never overwrites. */
public final class HadoopStore implements Store {
  private static final Set<String> HDFS = Set.of("hdfs", "webhdfs", "swebhdfs");

  private final Path root;
  private final FileSystem files;

  private HadoopStore(Path root, FileSystem files) {
    this.root = root;
    this.files = files;
  }

  /** The store for a directory. Hadoop's local rename overwrites, so a disk gets one of its own. */
  public static Store at(Path directory, Configuration conf) throws IOException {
    FileSystem files = directory.getFileSystem(conf);
    Path root = files.makeQualified(directory);
    return "file".equals(root.toUri().getScheme())
        ? Store.onDisk(java.nio.file.Path.of(root.toUri().getPath()))
        : new HadoopStore(root, files);
  }

  @Override
  public List<String> list(String directory) throws IOException {
    try {
      return Arrays.stream(files.listStatus(new Path(root, directory)))
          .map(file -> file.getPath().getName())
          .toList();
    } catch (FileNotFoundException missing) {
      return List.of();
    }
  }

  @Override
  public byte[] read(String directory, String file) throws IOException {
    try (InputStream in = files.open(new Path(new Path(root, directory), file))) {
      return in.readAllBytes();
    }
  }

  @Override
  public boolean create(String directory, String file, byte[] content) throws IOException {
    String scheme = root.toUri().getScheme();
    if (!HDFS.contains(scheme)) {
      throw Repository.cannotCommitTo(scheme, null);
    }
    Path parent = new Path(root, directory);
    Path draft = new Path(parent, "." + file + "." + UUID.randomUUID());
    Path target = new Path(parent, file);
    try {
      try (FSDataOutputStream out = files.create(draft, false)) {
        out.write(content);
        out.hsync();
      }
      boolean renamed = files.rename(draft, target);
      if (!renamed && !files.exists(target)) {
        throw new IOException("cannot rename " + draft + " to " + target);
      }
      return renamed;
    } finally {
      files.delete(draft, false);
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
