package io.tulip.spark.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads the logs in which a stream's checkpoint lists the files of each batch. */
final class SourceLogs {
  private static final Pattern BATCH = Pattern.compile("\\d{1,18}(\\.compact)?");
  private static final Pattern ENTRY = Pattern.compile("\\{\"path\":\"([^\"]+)\".*");

  private SourceLogs() {}

  /** The files of a directory that are in the current batch, or were in an earlier one. */
  static Set<String> namesTakenFrom(Path directory, Path checkpoint, Configuration conf)
      throws IOException {
    FileSystem system = checkpoint.getFileSystem(conf);
    FileStatus[] sources;
    try {
      sources = system.listStatus(new Path(checkpoint, "sources"));
    } catch (FileNotFoundException onTheDriversDisk) {
      return Set.of();
    }
    Set<String> names = new HashSet<>();
    for (FileStatus source : sources) {
      for (Path log : newestFirst(system.listStatus(source.getPath()))) {
        try (var lines = new BufferedReader(new InputStreamReader(system.open(log), UTF_8))) {
          lines
              .lines()
              .map(ENTRY::matcher)
              .filter(Matcher::matches)
              .map(entry -> new Path(URI.create(entry.group(1))))
              .filter(
                  file -> file.getParent().toUri().getPath().equals(directory.toUri().getPath()))
              .forEach(file -> names.add(file.getName()));
        }
        // Such a log repeats all before it.
        if (log.getName().endsWith(".compact")) {
          break;
        }
      }
    }
    return names;
  }

  private static List<Path> newestFirst(FileStatus[] logs) {
    return Arrays.stream(logs)
        .map(FileStatus::getPath)
        .filter(log -> BATCH.matcher(log.getName()).matches())
        .sorted(
            Comparator.comparingLong(log -> -Long.parseLong(log.getName().replace(".compact", ""))))
        .toList();
  }
}
