package io.tulip.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open file whose header and footer have been verified. A file of no bytes has no rows. */
@Internal
public final class TulipFile implements Closeable {
  // Covers most headers.
  private static final int HEAD_BYTES = 4 << 10;

  private static final Map<String, String> OTHER_FORMATS =
      Map.of("ORC", "ORC", "PAR1", "Parquet", "Obj\1", "Avro", "SEQ", "a SequenceFile");

  final FileBytes bytes;

  private final @Nullable Header header;
  private final List<BlockEntry> blocks;

  /** Leaves the input open on failure. */
  TulipFile(FileBytes bytes) throws IOException {
    this.bytes = bytes;
    if (bytes.length() == 0) {
      header = null;
      blocks = List.of();
      return;
    }
    byte[] head = bytes.read(0, HEAD_BYTES);
    checkMagic(head);
    Footer footer = Footer.read(bytes);
    blocks = footer.blocks();
    header = readHeader(head, footer.firstBlock());
  }

  /** Takes over the input, and closes it on failure. */
  public static TulipFile open(Input input) throws IOException {
    try {
      return new TulipFile(new FileBytes(input));
    } catch (IOException | RuntimeException e) {
      try (input) {
        throw e;
      }
    }
  }

  public static TulipFile open(Place file) throws IOException {
    return open(file.openInput());
  }

  public String name() {
    return bytes.name();
  }

  /** Empty for a file of no bytes. */
  public Optional<Header> header() {
    return Optional.ofNullable(header);
  }

  public List<BlockEntry> blocks() {
    return blocks;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private void checkMagic(byte[] head) {
    int versionAt = Layout.MAGIC.length - 1;
    int known = Math.min(head.length, versionAt);
    if (!Arrays.equals(head, 0, known, Layout.MAGIC, 0, known)) {
      String start = new String(head, 0, known, UTF_8);
      String guess =
          OTHER_FORMATS.entrySet().stream()
              .filter(format -> start.startsWith(format.getKey()))
              .map(format -> "it looks like " + format.getValue())
              .findAny()
              .orElse("it does not begin with TULIP at offset 0");
      throw new TulipException("not a Tulip file: " + guess)
          .withRemedy("Move it away, or set its partition's file format")
          .in(name());
    }
    if (Layout.isOfAnotherVersion(head)) {
      throw new TulipException(
              "the file says at offset %d that it has format %d, and this Tulip reads format %d;"
                      .formatted(versionAt, head[versionAt] & 0xff, Layout.FORMAT_VERSION)
                  + " upgrade Tulip")
          .in(name());
    }
  }

  private Header readHeader(byte[] head, int end) throws IOException {
    int start = Layout.MAGIC.length;
    byte[] frame =
        end <= head.length ? Arrays.copyOfRange(head, start, end) : bytes.read(start, end - start);
    try {
      return Header.read(Layout.openFrame(Layout.HEADER, frame));
    } catch (TulipException e) {
      throw Layout.damaged(name(), "the header", start, e.getMessage());
    }
  }
}
