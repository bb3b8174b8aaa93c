package io.tulip.cli;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.Path;

/** The local disk under the scheme {@code cautious}, which never renames over a file. */
public final class CautiousFileSystem extends PlainFileSystem {
  @Override
  public String getScheme() {
    return "cautious";
  }

  @Override
  public URI getUri() {
    return URI.create("cautious:///");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return !exists(to) && super.rename(from, to);
  }
}
