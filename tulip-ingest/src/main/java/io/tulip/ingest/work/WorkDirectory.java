package io.tulip.ingest.work;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Local room for one run's working files, which is deleted at its end or on Ctrl-C. */
public final class WorkDirectory implements Closeable {
  private final Thread cleaner = new Thread(this::delete);
  private volatile @Nullable Path directory;
  private int files;

  /** A name that is not in use. The directory is made when the first is asked for. */
  public Path newFile() throws IOException {
    Path made = directory;
    if (made == null) {
      made = Files.createTempDirectory("tulip-");
      directory = made;
      Runtime.getRuntime().addShutdownHook(cleaner);
    }
    return made.resolve(Integer.toString(files++));
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(cleaner);
  }

  private void delete() {
    Path made = directory;
    if (made != null) {
      FileUtils.deleteQuietly(made.toFile());
    }
  }
}
