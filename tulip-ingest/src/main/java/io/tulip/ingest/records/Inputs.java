package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.work.Receiver;
import io.tulip.ingest.work.WorkDirectory;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A run's inputs, and how to read them.
 *
 * @param notes hears of what was decided for the user
 */
public record Inputs(List<InputFile> files, ReadOptions options, Consumer<String> notes) {
  private static final int HEAD_BYTES = 4 << 10;

  /** With streams copied, for a run that reads everything twice. */
  public Inputs rereadable(WorkDirectory work) throws IOException {
    List<InputFile> copies = new ArrayList<>();
    for (InputFile file : files) {
      copies.add(file.rereadable(work));
    }
    return new Inputs(copies, options, notes);
  }

  /** With the columns that files without a header have. */
  public Inputs withColumns(StructType columns) {
    return new Inputs(files, options.withColumns(columns), notes);
  }

  /** In bytes as stored, or negative if that is not known. */
  public long length() {
    boolean streams = files.stream().anyMatch(file -> file.length() == InputFile.STREAM);
    return streams ? InputFile.STREAM : files.stream().mapToLong(InputFile::length).sum();
  }

  /**
   * Cuts one input into batches.
   *
   * @param progress hears of each stretch of stored bytes
   * @param content takes in all the bytes, once they are decompressed
   */
  void read(
      InputFile file,
      LongConsumer progress,
      @Nullable MessageDigest content,
      Receiver<Batch> batches)
      throws IOException {
    try (InputStream stored = new BufferedInputStream(new Watched(file.opener().open(), progress));
        InputStream plain = decompressed(file.name(), stored)) {
      InputStream in =
          withoutByteOrderMark(
              asUtf8(content == null ? plain : new DigestInputStream(plain, content)));
      byte[] head = peek(in, HEAD_BYTES);
      Syntax syntax = options.syntax() != null ? options.syntax() : Syntax.guess(file.name(), head);
      switch (syntax) {
        case JSON ->
            Chunk.read(
                file.name(),
                in,
                startsArray(head) ? new JsonArray(batches) : new JsonStream(batches));
        case CSV -> Chunk.read(file.name(), in, new CsvRecords(',', options, notes, batches));
        case TSV -> Chunk.read(file.name(), in, new CsvRecords('\t', options, notes, batches));
        case HIVE -> Chunk.read(file.name(), in, new HiveTextRecords(options, batches));
        case AVRO -> AvroInput.read(file.name(), in, batches);
      }
    } catch (CharacterCodingException e) {
      throw new TulipException("this is not " + options.encoding() + " text; check --encoding", e)
          .in(file.name());
    }
  }

  /** Java's own gzip stream drops, without a word, what follows a damaged member. */
  private static InputStream decompressed(String name, InputStream stored) throws IOException {
    byte[] head = peek(stored, 2);
    if (!GzipCompressorInputStream.matches(head, head.length)) {
      return stored;
    }
    try {
      return new ProxyInputStream(new GzipCompressorInputStream(stored, true)) {
        @Override
        protected void handleIOException(IOException e) {
          throw damagedGzip(name, e);
        }
      };
    } catch (IOException e) {
      throw damagedGzip(name, e);
    }
  }

  private static TulipException damagedGzip(String name, IOException cause) {
    return new TulipException("the gzip data is cut or damaged", cause).in(name);
  }

  private InputStream asUtf8(InputStream in) throws IOException {
    return options.encoding().equals(UTF_8)
        ? in
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, options.encoding().newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  private static InputStream withoutByteOrderMark(InputStream in) throws IOException {
    return new BufferedInputStream(BOMInputStream.builder().setInputStream(in).get());
  }

  private static boolean startsArray(byte[] head) {
    int first = JsonSyntax.skipSpace(head, 0, head.length);
    return first < head.length && head[first] == '[';
  }

  private static byte[] peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] head = in.readNBytes(count);
    in.reset();
    return head;
  }

  private static final class Watched extends ProxyInputStream {
    private final LongConsumer progress;

    Watched(InputStream in, LongConsumer progress) {
      super(in);
      this.progress = progress;
    }

    @Override
    protected void afterRead(int count) {
      progress.accept(Math.max(count, 0));
    }
  }
}
