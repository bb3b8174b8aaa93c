package io.tulip.cli;

import java.net.URI;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk under the scheme {@code plain}: a Hadoop file system whose rename overwrites. */
public final class PlainFileSystem extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "plain";
  }

  @Override
  public URI getUri() {
    return URI.create("plain:///");
  }
}
