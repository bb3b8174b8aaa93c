package io.tulip.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.CorruptDataException;
import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open file whose header and footer have been verified. A file of no bytes has no rows. */
public final class TulipFile implements Closeable {
  // One read at each end covers the metadata of most files, and all of a small one.
  private static final int TAIL_BYTES = 32 << 10;
  private static final int HEAD_BYTES = 4 << 10;
  private static final Map<String, String> OTHER_FORMATS =
      Map.of("ORC", "ORC", "PAR1", "Parquet", "Obj\1", "Avro", "SEQ", "a SequenceFile");

  private final Input input;
  private final long tailOffset;
  private final byte[] tail;
  private final @Nullable Header header;
  private final List<BlockEntry> blocks = new ArrayList<>();

  private TulipFile(Input input) throws IOException {
    this.input = input;
    tailOffset = Math.max(0, input.length() - TAIL_BYTES);
    tail = new byte[(int) (input.length() - tailOffset)];
    if (tail.length == 0) {
      header = null;
      return;
    }
    input.read(tailOffset, tail, 0, tail.length);
    byte[] head = read(0, (int) Math.min(HEAD_BYTES, input.length()));
    checkMagic(head);
    int firstBlock = readFooter();
    header = readHeader(head, firstBlock);
  }

  /** Takes over the input, and closes it on failure. */
  public static TulipFile open(Input input) throws IOException {
    try {
      return new TulipFile(input);
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }

  public String name() {
    return input.name();
  }

  /** Empty for a file of no bytes. */
  public Optional<Header> header() {
    return Optional.ofNullable(header);
  }

  public List<BlockEntry> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, 0, length);
    return bytes;
  }

  void read(long position, byte[] into, int offset, int length) throws IOException {
    if (position >= tailOffset) {
      System.arraycopy(tail, (int) (position - tailOffset), into, offset, length);
    } else {
      input.read(position, into, offset, length);
    }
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
      throw new TulipException(
              "not a Tulip file: " + guess + ". Move it away, or set its partition's file format")
          .in(name());
    }
    if (head.length > versionAt && head[versionAt] != Layout.FORMAT_VERSION) {
      throw new TulipException(
              "the file says at offset %d that it has format %d, and this Tulip reads format %d;"
                      .formatted(versionAt, head[versionAt] & 0xff, Layout.FORMAT_VERSION)
                  + " upgrade Tulip")
          .in(name());
    }
    int magicAt = tail.length - Layout.MAGIC.length;
    if (input.length() < Layout.MAGIC.length + Layout.TRAILER_BYTES
        || !Arrays.equals(tail, magicAt, tail.length, Layout.MAGIC, 0, Layout.MAGIC.length)) {
      throw new TulipException(
              ("the file is cut: it ends at offset %d with no footer. If its writer has stopped,"
                      + " restore the file from a copy, or move it away")
                  .formatted(input.length()))
          .in(name());
    }
  }

  /** Returns the offset at which the header ends. */
  private int readFooter() throws IOException {
    long trailerOffset = input.length() - Layout.TRAILER_BYTES;
    int length = Bytes.loadInt(tail, tail.length - Layout.TRAILER_BYTES);
    if (length < 0 || length > Math.min(trailerOffset, Limits.MAX_BLOCK_BYTES)) {
      throw Layout.damaged(name(), "the footer's length", trailerOffset, "it is out of range");
    }
    long footerOffset = trailerOffset - length;
    try {
      Cursor in = Layout.openFrame(Layout.FOOTER, read(footerOffset, length));
      int firstBlock = in.readCount(Limits.MAX_BLOCK_BYTES);
      long offset = firstBlock;
      while (in.remaining() > 0) {
        BlockEntry block = BlockEntry.read(offset, in);
        blocks.add(block);
        offset = block.end();
      }
      if (offset != footerOffset || firstBlock < Layout.MAGIC.length) {
        throw new CorruptDataException(
            "its blocks end at " + offset + ", so the file is cut or joined");
      }
      return firstBlock;
    } catch (CorruptDataException e) {
      throw Layout.damaged(name(), "the footer", footerOffset, e.getMessage());
    }
  }

  private Header readHeader(byte[] head, int end) throws IOException {
    int start = Layout.MAGIC.length;
    byte[] frame =
        end <= head.length ? Arrays.copyOfRange(head, start, end) : read(start, end - start);
    try {
      return Header.read(Layout.openFrame(Layout.HEADER, frame));
    } catch (TulipException e) {
      throw Layout.damaged(name(), "the header", start, e.getMessage());
    }
  }
}
