package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.tulip.core.TulipException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/**
 * The blocks of an Avro container file. Avro's own reader takes a cut file for a short one, and
 * allocates whatever size a block claims or inflates to.
 */
final class AvroBlocks {
  private static final int SNAPPY_WINDOW = 1 << 16;

  private final PushbackInputStream in;
  private final BinaryDecoder numbers;
  private final Schema schema;
  private final String codec;
  private final byte[] sync;

  /** So many records, end to end. */
  record Block(long count, ByteBuffer records) {}

  AvroBlocks(InputStream stream) throws IOException {
    in = new PushbackInputStream(stream);
    numbers = DecoderFactory.get().directBinaryDecoder(in, null);
    if (!Arrays.equals(read(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new AvroRuntimeException("it does not begin as one");
    }
    String schemaText = "";
    String codecName = DataFileConstants.NULL_CODEC;
    for (long left = numbers.readMapStart();
        left > 0;
        left = left > 1 ? left - 1 : numbers.mapNext()) {
      String key = new String(read(numbers.readLong()), UTF_8);
      String value = new String(read(numbers.readLong()), UTF_8);
      schemaText = key.equals(DataFileConstants.SCHEMA) ? value : schemaText;
      codecName = key.equals(DataFileConstants.CODEC) ? value : codecName;
    }
    sync = read(DataFileConstants.SYNC_SIZE);
    codec = codecName;
    schema =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(schemaText);
  }

  static void requireWithinLimit(long bytes) {
    if (bytes > Chunk.MAX_BYTES) {
      throw new TulipException(
          ("a block of this Avro file, or its records in memory, would take more than %d MiB. Unless the"
                  + " file is damaged, write it with smaller blocks, or give Java more memory")
              .formatted(Chunk.MAX_BYTES >> 20));
    }
  }

  Schema schema() {
    return schema;
  }

  /** Empty at the end. */
  Optional<Block> next() throws IOException {
    int first = in.read();
    if (first < 0) {
      return Optional.empty();
    }
    in.unread(first);
    long count = numbers.readLong();
    byte[] stored = read(numbers.readLong());
    if (count < 0 || !Arrays.equals(read(sync.length), sync)) {
      throw new AvroRuntimeException("a block does not end with the file's marker");
    }
    try {
      return Optional.of(new Block(count, ByteBuffer.wrap(inflate(stored))));
    } catch (IOException e) {
      throw new AvroRuntimeException(
          requireNonNullElse(e.getMessage(), "a block cannot be inflated"), e);
    }
  }

  private byte[] inflate(byte[] stored) throws IOException {
    InputStream bytes = new ByteArrayInputStream(stored);
    return switch (codec) {
      case DataFileConstants.NULL_CODEC -> stored;
      case DataFileConstants.DEFLATE_CODEC -> {
        Inflater raw = new Inflater(true);
        try {
          yield drain(new InflaterInputStream(bytes, raw));
        } finally {
          raw.end();
        }
      }
      case DataFileConstants.SNAPPY_CODEC -> inflateSnappy(stored);
      case DataFileConstants.ZSTANDARD_CODEC -> drain(new ZstdInputStreamNoFinalizer(bytes));
      case DataFileConstants.BZIP2_CODEC -> drain(new BZip2CompressorInputStream(bytes));
      case DataFileConstants.XZ_CODEC ->
          drain(new XZCompressorInputStream(bytes, false, Decompression.MEMORY_KIB));
      default ->
          throw new TulipException(
              "this Avro file is compressed with %s; write it with deflate, snappy, zstandard, bzip2 or xz"
                  .formatted(codec));
    };
  }

  /** A checksum of the inflated bytes follows them. */
  private static byte[] inflateSnappy(byte[] stored) throws IOException {
    int length = Math.max(0, stored.length - Integer.BYTES);
    byte[] plain =
        drain(
            new SnappyCompressorInputStream(
                new ByteArrayInputStream(stored, 0, length), SNAPPY_WINDOW));
    CRC32 crc = new CRC32();
    crc.update(plain);
    if (ByteBuffer.wrap(stored).getInt(length) != (int) crc.getValue()) {
      throw new IOException("a block's checksum does not match");
    }
    return plain;
  }

  private static byte[] drain(InputStream stream) throws IOException {
    try (stream) {
      byte[] bytes = stream.readNBytes((int) Chunk.MAX_BYTES + 1);
      requireWithinLimit(bytes.length);
      return bytes;
    }
  }

  private byte[] read(long length) throws IOException {
    requireWithinLimit(length);
    byte[] bytes = in.readNBytes((int) Math.max(0, length));
    if (bytes.length != length) {
      throw new EOFException();
    }
    return bytes;
  }
}
