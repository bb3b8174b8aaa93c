package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.LocalInput;
import io.tulip.core.storage.Place;
import io.tulip.ingest.work.WorkDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One input: a file, or a stream.
 *
 * @param length in bytes as stored, or {@link #STREAM} for one that can be read only once
 * @param seekable gives the same bytes at any position; null if only {@code opener} can give them
 * @param modified for a file, which may have grown since an earlier run read it; otherwise null
 * @param range null for all of it
 * @param partition the keys and values of the directories that it was found in; empty text is NULL
 */
public record InputFile(
    String name,
    long length,
    Opener opener,
    @Nullable IOSupplier<Input> seekable,
    @Nullable Instant modified,
    @Nullable Range range,
    Map<String, String> partition) {
  static final long STREAM = -1;

  // The last byte is the format's version. Later ones count too, but not a tab or a line's end.
  private static final Pattern TULIP_MAGIC = Pattern.compile("TULIP[\\x01-\\x08]");
  private static final int MAGIC_BYTES = 6;

  /** Gives the bytes as stored. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** The records from an offset on, among those of a prefix of the input. */
  public record Range(long from, Prefix prefix) {}

  /** One that is not a file. */
  public InputFile(String name, long length, Opener opener) {
    this(name, length, opener, null, null, null, Map.of());
  }

  public static InputFile of(Place file) throws IOException {
    if (!file.isRegularFile()) {
      return new InputFile(file.toString(), STREAM, file::read);
    }
    FileStamp stamp = file.requireStamp();
    return new InputFile(
        file.toString(),
        stamp.length(),
        file::read,
        file::openInput,
        Instant.ofEpochMilli(stamp.modifiedMillis()),
        null,
        Map.of());
  }

  public static InputFile ofStream(String name, InputStream stream) {
    return new InputFile(name, STREAM, () -> stream);
  }

  public InputFile part(long from, Prefix prefix) {
    return new InputFile(
        name, length, opener, seekable, modified, new Range(from, prefix), partition);
  }

  public InputFile inPartition(Map<String, String> values) {
    return new InputFile(name, length, opener, seekable, modified, range, values);
  }

  /**
   * The end of its path, from the directories named {@code key=value} that hold it. Empty without
   * those.
   */
  public String partitionPath() {
    Matcher path = Pattern.compile("(/[^/=]+=[^/]*)+/[^/]+$").matcher("/" + name);
    return path.find() ? path.group() : "";
  }

  /** Reads its first bytes, so it is not for a stream. */
  public boolean isTulip() throws IOException {
    try (InputStream in = opener.open()) {
      byte[] head = in.readNBytes(MAGIC_BYTES);
      return startsAsTulip(head, head.length);
    }
  }

  static boolean startsAsTulip(byte[] head, int length) {
    return TULIP_MAGIC
        .matcher(new String(head, 0, Math.min(length, MAGIC_BYTES), ISO_8859_1))
        .matches();
  }

  /** This input or, for a stream, a copy that can be read again. */
  InputFile rereadable(WorkDirectory work) throws IOException {
    if (length != STREAM) {
      return this;
    }
    Path copy = work.newFile();
    try (InputStream in = opener.open()) {
      return new InputFile(
          name,
          Files.copy(in, copy),
          () -> Files.newInputStream(copy),
          () -> LocalInput.open(copy),
          null,
          null,
          partition);
    }
  }
}
