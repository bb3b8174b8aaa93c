package io.tulip.cli;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk under the scheme {@code plain}: a Hadoop file system whose rename overwrites. */
public class PlainFileSystem extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "plain";
  }

  /** The inherited status can tell its owner only under the scheme {@code file}. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus status =
        new FileStatus(
            FileSystem.getLocal(getConf())
                .getRaw()
                .getFileStatus(new Path(pathToFile(path).toURI())));
    status.setPath(makeQualified(path));
    return status;
  }

  @Override
  public URI getUri() {
    return URI.create("plain:///");
  }
}
