package io.tulip.logger;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** A file that is being written, under a name with a leading dot, which Hive and Spark ignore. */
final class PendingFile {
  private static final DateTimeFormatter STARTED =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path hidden;
  private final Path visible;
  private final TulipWriter writer;

  /** Reaches the disk before it closes. A channel would not do: an interrupt closes those. */
  private static final class DurableStream extends FileOutputStream {
    DurableStream(Path path) throws IOException {
      super(path.toFile());
    }

    @Override
    public void close() throws IOException {
      try (Closeable unused = super::close) {
        getFD().sync();
      }
    }
  }

  PendingFile(Path directory, History history) throws IOException {
    String name = STARTED.format(Instant.now()) + "-" + UUID.randomUUID() + ".tulip";
    visible = directory.resolve(name);
    hidden = directory.resolve("." + name + ".pending");
    writer = new TulipWriter(new DurableStream(hidden), View.of(history));
  }

  void write(byte[] row) throws IOException {
    writer.write(row, 0, row.length);
  }

  long rowBytes() {
    return writer.rowBytes();
  }

  void publish() throws IOException {
    writer.close();
    Files.move(hidden, visible, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Leaves what was written for salvage, and returns the report of the loss. */
  IOException abandon(Exception cause) {
    IOException loss =
        new IOException(
            "%d logged row(s) are lost, as %s could not be completed: %s"
                .formatted(writer.rows(), hidden, cause),
            cause);
    try {
      writer.abort();
    } catch (IOException e) {
      loss.addSuppressed(e);
    }
    return loss;
  }
}
