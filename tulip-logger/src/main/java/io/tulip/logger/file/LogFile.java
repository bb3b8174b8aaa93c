package io.tulip.logger.file;

import io.tulip.core.storage.Place;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The paths that one of a logger's files has. Hive and Spark ignore those with a leading dot.
 *
 * <p>The journal is made before the pending file, and deleted after that is renamed. So the rows
 * await publishing exactly as long as the pending file exists, wherever the finished one has gone.
 */
record LogFile(Path directory, String name) {
  private static final DateTimeFormatter STARTED =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern UNFINISHED =
      Pattern.compile("\\.(\\d{8}T\\d{6}\\.\\d{3}-[0-9a-f-]{36}\\.tulip)\\.(pending|journal)");

  static LogFile newIn(Path directory) {
    String name = STARTED.format(Instant.now()) + "-" + UUID.randomUUID() + ".tulip";
    return new LogFile(directory, name);
  }

  /** Null unless the path is that of a pending file or a journal. */
  static @Nullable LogFile of(Path path) {
    Matcher name = UNFINISHED.matcher(String.valueOf(path.getFileName()));
    return name.matches() ? new LogFile(path.resolveSibling(""), name.group(1)) : null;
  }

  /** The files that have a pending file or a journal. */
  static Set<LogFile> unfinishedIn(Path directory) throws IOException {
    Set<LogFile> files = new LinkedHashSet<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        LogFile file = of(entry);
        if (file != null) {
          files.add(file);
        }
      }
    }
    return files;
  }

  Path pending() {
    return hidden("pending");
  }

  Path journal() {
    return hidden("journal");
  }

  /** Where recovery writes the file again, before that replaces the pending one. */
  Path rebuilt() {
    return hidden("rebuilt");
  }

  /** Where recovery keeps a journal that it could not read to the end. */
  Path damaged() {
    return hidden("damaged");
  }

  /** Shows the pending file, which must be complete, to readers. */
  void publish() throws IOException {
    Place.local(pending()).renameTo(name);
  }

  private Path hidden(String suffix) {
    return directory.resolve("." + name + "." + suffix);
  }
}
