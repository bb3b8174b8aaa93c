package io.tulip.cli.storage;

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
final class HadoopStore implements Store {
  private static final Set<String> HDFS = Set.of("hdfs", "webhdfs", "swebhdfs");

  private final Path root;
  private final FileSystem files;

  HadoopStore(String location) throws IOException {
    Path path = new Path(location);
    files = path.getFileSystem(new Configuration());
    root = files.makeQualified(path);
  }

  static byte[] read(String location) throws IOException {
    Path path = new Path(location);
    return read(path.getFileSystem(new Configuration()), path);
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
    return read(files, new Path(new Path(root, directory), file));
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

  private static byte[] read(FileSystem files, Path path) throws IOException {
    try (InputStream in = files.open(path)) {
      return in.readAllBytes();
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
