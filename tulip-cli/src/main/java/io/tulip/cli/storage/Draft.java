package io.tulip.cli.storage;

import io.tulip.core.TulipException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import java.util.regex.Pattern;

/** A file that is written under a hidden name, and takes its real one only when it is whole. */
public final class Draft implements Closeable {
  private static final String SUFFIX = ".draft";

  private final Place target;
  private final Place hidden;
  private final OutputStream out;

  /** Also deletes the drafts of the same file that killed runs have left. */
  public Draft(Place target) throws IOException {
    if (target.exists() && !target.isRegularFile()) {
      throw new TulipException("this is not a regular file; name one to write")
          .in(target.toString());
    }
    String prefix = "." + target.name() + ".";
    Pattern stale =
        Pattern.compile(Pattern.quote(prefix) + "[0-9a-f-]{36}" + Pattern.quote(SUFFIX));
    for (Place neighbour : target.sibling(".").list()) {
      if (stale.matcher(neighbour.name()).matches()) {
        neighbour.delete();
      }
    }
    this.target = target;
    hidden = target.sibling(prefix + UUID.randomUUID() + SUFFIX);
    out = hidden.create();
  }

  public OutputStream out() {
    return out;
  }

  /** Ends the writing, and gives the file to be checked. */
  public Place complete() throws IOException {
    out.close();
    return hidden;
  }

  public void publish() throws IOException {
    complete().renameTo(target.name());
  }

  /** Deletes the draft, unless it has been published. */
  @Override
  public void close() throws IOException {
    try (Closeable unused = hidden::delete) {
      out.close();
    }
  }
}
