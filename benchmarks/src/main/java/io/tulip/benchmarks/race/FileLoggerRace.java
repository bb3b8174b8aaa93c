package io.tulip.benchmarks.race;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.data.RequestLog;
import io.tulip.benchmarks.format.Entrant;
import io.tulip.benchmarks.generated.RequestsRow;
import io.tulip.benchmarks.logging.Request;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.View;
import io.tulip.logger.Codec;
import io.tulip.logger.FileLogger;
import io.tulip.logger.RowLogger;
import io.tulip.logger.bind.Records;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** From an application's records to a file on disk, with and without a logger's care for them. */
final class FileLoggerRace implements TimedRace<FileLoggerRace.Sink> {
  private static final Codec<Request> CODEC = Records.bind(Request.class, RequestsRow.HISTORY);

  interface Writing {
    void write(List<Request> requests, Path directory) throws IOException;
  }

  record Sink(String name, Writing writing) implements Entrant {}

  @Override
  public String name() {
    return "filelogger";
  }

  @Override
  public String title() {
    return "File logger";
  }

  @Override
  public List<Sink> formats() {
    return List.of(
        new Sink(Entrant.BASELINE, FileLoggerRace::log),
        new Sink("tulip-writer", FileLoggerRace::write));
  }

  @Override
  public boolean runsOn(DataSet data) {
    return data instanceof RequestLog;
  }

  /** Each must leave as many bytes as the plain writer does. */
  @Override
  public long rehearse(Course course, Sink sink) throws Exception {
    return lap(course, Entrant.named("tulip-writer", formats())).run();
  }

  @Override
  public Lap lap(Course course, Sink sink) throws Exception {
    Path directory = Files.createTempDirectory(course.directory().toPath(), sink.name());
    List<Request> requests = course.rows().stream().map(row -> Request.of((List<?>) row)).toList();
    return () -> {
      sink.writing().write(requests, directory);
      long bytes = 0;
      try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
        for (Path file : files) {
          bytes += Files.size(file);
          Files.delete(file);
        }
      }
      return bytes;
    };
  }

  private static void log(List<Request> requests, Path directory) throws IOException {
    try (RowLogger<Request> logger =
        new FileLogger<>(CODEC, directory, Long.MAX_VALUE, Duration.ofHours(1))) {
      for (Request request : requests) {
        logger.log(request);
      }
    }
  }

  /** Nothing of this file is safe until all of it is. */
  private static void write(List<Request> requests, Path directory) throws IOException {
    String path = directory.resolve("requests.tulip").toString();
    try (var writer = new TulipWriter(new FileOutputStream(path), View.of(CODEC.history()))) {
      for (Request request : requests) {
        byte[] row = CODEC.encode(request);
        writer.write(row, 0, row.length);
      }
    }
    try (var written = new FileOutputStream(path, true)) {
      written.getFD().sync();
    }
  }
}
