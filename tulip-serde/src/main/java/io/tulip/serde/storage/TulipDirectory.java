package io.tulip.serde.storage;

import io.tulip.core.TulipException;
import io.tulip.core.file.Header;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.DirectorySchema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Lists a directory's files, and reads their headers for {@link DirectorySchema}. */
public final class TulipDirectory {
  // A header is a few small reads, so the time goes on waiting.
  private static final int THREADS = 16;

  private TulipDirectory() {}

  /** The files at any depth that engines do not pass over; none if the directory is missing. */
  public static List<FileStatus> files(Path directory, Configuration conf) throws IOException {
    return HadoopFolder.liveFiles(
        () -> {
          List<FileStatus> found = new ArrayList<>();
          collect(directory.getFileSystem(conf), directory, found);
          return found;
        },
        conf);
  }

  /**
   * What the files' headers say. A file that has vanished since it was listed is left out.
   *
   * @param unreadable hears of each file that is damaged or in another format, and may throw
   */
  public static DirectorySchema schemaOf(
      List<FileStatus> files, Configuration conf, Consumer<TulipException> unreadable)
      throws IOException {
    DirectorySchema schema = new DirectorySchema();
    // Not the common pool: only threads that start here act as the caller's Hadoop user.
    ExecutorService readers = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<Optional<Header>>> headers = new ArrayList<>();
      for (FileStatus file : files) {
        Callable<Optional<Header>> read = () -> header(file.getPath(), conf);
        headers.add(readers.submit(read));
      }
      for (int i = 0; i < files.size(); i++) {
        String name = files.get(i).getPath().toString();
        await(headers.get(i), unreadable).ifPresent(header -> schema.add(name, header.writer()));
      }
    } finally {
      readers.shutdownNow();
    }
    return schema;
  }

  private static void collect(FileSystem system, Path directory, List<FileStatus> found)
      throws IOException {
    FileStatus[] entries;
    try {
      entries = system.listStatus(directory, TulipDirectory::isVisible);
    } catch (FileNotFoundException missing) {
      return;
    }
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        collect(system, entry.getPath(), found);
      } else {
        found.add(entry);
      }
    }
  }

  private static boolean isVisible(Path path) {
    return !path.getName().startsWith(".") && !path.getName().startsWith("_");
  }

  private static Optional<Header> header(Path path, Configuration conf) throws IOException {
    try (TulipFile file = TulipFile.open(HadoopInput.open(path, conf))) {
      return file.header();
    } catch (FileNotFoundException vanished) {
      return Optional.empty();
    }
  }

  private static Optional<Header> await(
      Future<Optional<Header>> header, Consumer<TulipException> unreadable) throws IOException {
    try {
      return header.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while reading the files' headers", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TulipException refusal) {
        unreadable.accept(refusal);
        return Optional.empty();
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }
}
