package io.tulip.logger;

import io.tulip.core.testing.MemoryFile;
import io.tulip.logger.bind.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A directory that loggers write numbered rows to, and what a query would find there. */
record LogDirectory(Path path) {
  static final Codec<Hit> CODEC = Records.bind(Hit.class, PageViews.V1);

  record Hit(int status, String user) {}

  static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }

  /** A logger whose files end only when it is flushed. */
  RowLogger<Hit> open() throws IOException {
    return new FileLogger<>(CODEC, path, 1L << 40, Duration.ofHours(1));
  }

  List<Integer> visibleStatuses() throws IOException {
    List<Integer> statuses = new ArrayList<>();
    for (Path file : visible()) {
      new MemoryFile(Files.readAllBytes(file))
          .rows()
          .forEach(row -> statuses.add(CODEC.decode(row).status()));
    }
    return statuses.stream().sorted().toList();
  }

  List<Path> visible() throws IOException {
    return files(false);
  }

  List<Path> hidden() throws IOException {
    return files(true);
  }

  /** The one hidden file whose name ends like this. */
  Path hidden(String suffix) throws IOException {
    return hidden().stream()
        .filter(file -> file.toString().endsWith(suffix))
        .findAny()
        .orElseThrow();
  }

  private List<Path> files(boolean hidden) throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.getFileName().toString().startsWith(".") == hidden).toList();
    }
  }
}
