package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * An input's bytes once they are decompressed, in UTF-8, and without a byte order mark. All offsets
 * in an input count these, so that compressing a log changes none.
 *
 * @param head the first of them, which {@code in} has yet to give
 */
record InputText(InputStream in, Chunk head, Syntax syntax, boolean isCompressed)
    implements Closeable {
  static final int HEAD_BYTES = 64 << 10;

  /** Takes over the stream. */
  static InputText open(String file, InputStream stored, ReadOptions options) throws IOException {
    InputStream buffered = new BufferedInputStream(stored);
    InputStream plain = buffered;
    try {
      plain = Decompression.of(file, buffered);
      InputStream raw = new BufferedInputStream(plain);
      Chunk rawHead = peek(file, raw);
      requireNotTulip(rawHead);
      Syntax columnar = SyntaxGuess.columnar(rawHead, options);
      if (columnar != null) {
        return new InputText(raw, rawHead, columnar, !plain.equals(buffered));
      }
      requireText(rawHead, options);
      InputStream in =
          new BufferedInputStream(
              BOMInputStream.builder().setInputStream(asUtf8(file, raw, options.encoding())).get());
      Chunk head = peek(file, in);
      return new InputText(in, head, SyntaxGuess.of(head, options), !plain.equals(buffered));
    } catch (IOException | RuntimeException e) {
      plain.close();
      throw e;
    }
  }

  /** Whether its records are in arrays, and so are whole only at its end. */
  boolean isJsonArray(ReadOptions options) {
    int first = JsonSyntax.skipSpace(head.bytes, 0, head.length);
    return options.records() != null || (first < head.length && head.bytes[first] == '[');
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private static void requireNotTulip(Chunk head) {
    if (InputFile.startsAsTulip(head.bytes, head.length)) {
      throw new TulipException(
              "this is a Tulip file already; pipe `tulip cat` of it to load its rows")
          .in(head.file);
    }
  }

  /** Any bytes at all are text in some character set, so an encoding must not let them through. */
  private static void requireText(Chunk head, ReadOptions options) {
    String start = new String(head.bytes, 0, Math.min(head.length, 4 << 10), ISO_8859_1);
    boolean isWide =
        start.matches("(?s)(\u00ff\u00fe|\u00fe\u00ff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0]).*");
    // A log that was truncated under its writer has NULs too, but no other such bytes.
    boolean hasBinaryBytes =
        start.indexOf('\0') >= 0
            && start.chars().anyMatch(c -> c > 0 && c < ' ' && "\t\n\r\f\033".indexOf(c) < 0);
    boolean isExempt =
        start.startsWith("Obj\1")
            || options.syntax() == Syntax.AVRO
            || options.syntax() == Syntax.HIVE
            || isWide
            || options.encoding().name().matches("UTF-(16|32).*");
    if (hasBinaryBytes && !isExempt) {
      throw new TulipException("this is binary data, and not Avro, Parquet or ORC")
          .withRemedy(
              "Give text, which may be compressed with gzip, zstd, bzip2, xz, lz4 or snappy's framing format")
          .in(head.file);
    }
  }

  private static InputStream asUtf8(String file, InputStream in, Charset encoding)
      throws IOException {
    if (encoding.equals(UTF_8)) {
      return in;
    }
    return new ProxyInputStream(
        ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, encoding.newDecoder()))
            .setCharset(UTF_8)
            .get()) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        if (e instanceof CharacterCodingException) {
          throw new TulipException("this is not " + encoding + " text; check --encoding", e)
              .in(file);
        }
        throw e;
      }
    };
  }

  private static Chunk peek(String file, InputStream in) throws IOException {
    in.mark(HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.reset();
    return new Chunk(file, 1, head, head.length);
  }
}
