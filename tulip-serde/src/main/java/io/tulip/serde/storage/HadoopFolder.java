package io.tulip.serde.storage;

import io.tulip.core.compact.FileStamp;
import io.tulip.core.compact.Folder;
import io.tulip.core.compact.LiveFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A directory on any Hadoop file system. */
public record HadoopFolder(FileSystem system, Path directory) implements Folder {
  private static final int LISTING_ATTEMPTS = 3;

  public static HadoopFolder holding(Path file, Configuration conf) throws IOException {
    return new HadoopFolder(file.getFileSystem(conf), file.getParent());
  }

  /** The listed files that hold each row once, whatever a compaction is doing. */
  public static List<FileStatus> liveFiles(
      LiveFiles.Listing<FileStatus> listing, Configuration conf) throws IOException {
    return new LiveFiles<FileStatus>() {
      @Override
      protected String nameOf(FileStatus file) {
        return file.getPath().getName();
      }

      @Override
      protected Folder folderOf(FileStatus file) throws IOException {
        return holding(file.getPath(), conf);
      }
    }.list(() -> retrying(listing));
  }

  /** Hadoop's listings fail, in several ways, if a file is deleted while they run. */
  private static List<FileStatus> retrying(LiveFiles.Listing<FileStatus> listing)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return listing.list();
      } catch (FileNotFoundException | RuntimeException e) {
        if (attempt == LISTING_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Without the dot, a name with a colon would be taken for a URI. */
  public Path child(String name) {
    return new Path(directory, "./" + name);
  }

  @Override
  public Optional<FileStamp> find(String name) throws IOException {
    try {
      FileStatus file = system.getFileStatus(child(name));
      return Optional.of(new FileStamp(file.getLen(), file.getModificationTime(), name));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    }
  }

  @Override
  public InputStream read(String name) throws IOException {
    return system.open(child(name));
  }

  @Override
  public String pathOf(String name) {
    return child(name).toString();
  }
}
