package io.tulip.trino.storage;

import io.trino.filesystem.FileEntry;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.plugin.hive.HiveErrorCode;
import io.trino.plugin.hive.HiveSessionProperties;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.tulip.core.TulipException;
import io.tulip.core.compact.LiveFiles;
import io.tulip.core.storage.ReadablePlace;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists and opens files as the query's user. */
public final class TulipFiles {
  private final TrinoFileSystemFactory fileSystems;

  public TulipFiles(TrinoFileSystemFactory fileSystems) {
    this.fileSystems = fileSystems;
  }

  /** Gives Trino a failure to read as its own kind, with Tulip's message. */
  public static TrinoException failure(Exception cause, Object place) {
    if (cause instanceof TulipException refusal) {
      return new TrinoException(
          HiveErrorCode.HIVE_BAD_DATA, refusal.in(place.toString()).getMessage(), cause);
    }
    String message = String.valueOf(cause.getMessage());
    return new TrinoException(
        cause instanceof FileNotFoundException
            ? HiveErrorCode.HIVE_FILE_NOT_FOUND
            : HiveErrorCode.HIVE_FILESYSTEM_ERROR,
        message.contains(place.toString()) ? message : place + ": " + message,
        cause);
  }

  /** The files at any depth that hold each row of a directory once, even during a compaction. */
  public List<ListedFile> list(Location directory, ConnectorSession session) {
    TrinoFileSystem files = fileSystems.create(session);
    var live =
        new LiveFiles<ListedFile>() {
          @Override
          protected String nameOf(ListedFile file) {
            return file.location().fileName();
          }

          @Override
          protected TrinoPlace directoryOf(ListedFile file) {
            return new TrinoPlace(files, file.location().parentDirectory());
          }
        };
    try {
      List<ListedFile> listed = live.list(() -> visibleFiles(files, directory));
      if (listed.isEmpty()
          && !HiveSessionProperties.isIgnoreAbsentPartitions(session)
          && !files.directoryExists(directory).orElse(true)) {
        throw new FileNotFoundException(
            "no such directory; drop its partition, or set hive.ignore-absent-partitions");
      }
      return listed;
    } catch (IOException | TulipException e) {
      throw failure(e, directory);
    }
  }

  /** Fails if the file is gone, or another has taken its name. */
  public FileInput open(ListedFile listed, ConnectorSession session) throws IOException {
    return new FileInput(fileSystems.create(session), listed);
  }

  private static List<ListedFile> visibleFiles(TrinoFileSystem files, Location directory)
      throws IOException {
    List<ListedFile> visible = new ArrayList<>();
    for (FileIterator entries = files.listFiles(directory); entries.hasNext(); ) {
      FileEntry entry = entries.next();
      String below = entry.location().path().substring(directory.path().length());
      if (Stream.of(below.split("/")).noneMatch(ReadablePlace::isHidden)) {
        visible.add(
            new ListedFile(
                entry.location().toString(), entry.length(), entry.lastModified().toEpochMilli()));
      }
    }
    return visible;
  }
}
