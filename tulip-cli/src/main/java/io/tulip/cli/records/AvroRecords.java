package io.tulip.cli.records;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.input.ObservableInputStream;

/** Reads an Avro container file, a block to a batch. */
record AvroRecords(String file, Schema schema) {
  private static final JsonFactory JSON = new JsonFactory();

  /** The stream must support marks. */
  static void read(String file, InputStream in, Receiver<Batch> batches) throws IOException {
    Tail tail = new Tail();
    try {
      byte[] sync = peekSyncMarker(in);
      var blocks =
          new DataFileStream<>(new ObservableInputStream(in, tail), new GenericDatumReader<>());
      if (blocks.getSchema().getType() != Schema.Type.RECORD) {
        throw new TulipException("this Avro file holds values that are not records").in(file);
      }
      var records = new AvroRecords(file, blocks.getSchema());
      batches.accept(() -> JsonRecords.declaring(AvroTypes.of(records.schema)));
      for (long number = 1; blocks.hasNext(); ) {
        long first = number;
        long count = blocks.getBlockCount();
        ByteBuffer shared = blocks.nextBlock();
        byte[] block = new byte[shared.remaining()];
        shared.get(block);
        batches.accept(() -> records.transcribe(block, first, count));
        number += count;
      }
      // Avro's reader takes a cut file for a short one. A whole one ends with its marker.
      if (!Arrays.equals(sync, tail.bytes)) {
        throw new EOFException();
      }
    } catch (EOFException | AvroRuntimeException e) {
      throw damaged(file, e);
    }
  }

  private static byte[] peekSyncMarker(InputStream in) throws IOException {
    in.mark(Limits.MAX_HISTORY_BYTES);
    BinaryDecoder header = DecoderFactory.get().directBinaryDecoder(in, null);
    header.skipFixed(DataFileConstants.MAGIC.length);
    for (long left = header.readMapStart();
        left > 0;
        left = left > 1 ? left - 1 : header.mapNext()) {
      header.skipString();
      header.skipBytes();
    }
    byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    header.readFixed(sync);
    in.reset();
    return sync;
  }

  private JsonRecords transcribe(byte[] block, long first, long count) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    BinaryDecoder avro = DecoderFactory.get().binaryDecoder(block, null);
    try (JsonGenerator json = JSON.createGenerator(lines).setRootValueSeparator(null)) {
      AvroValues values = new AvroValues(avro, json);
      for (long i = 0; i < count; i++) {
        values.copy(schema);
        json.writeRaw('\n');
      }
      if (!avro.isEnd()) {
        throw new IOException("a block holds more than its records");
      }
    } catch (IOException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | NumberFormatException e) {
      throw damaged(file, e);
    }
    return JsonStream.records(new Chunk(file, first, lines.toByteArray(), lines.size()));
  }

  private static TulipException damaged(String file, Exception cause) {
    String problem = requireNonNullElse(cause.getMessage(), "it ends inside a block");
    return new TulipException("this Avro file is cut or damaged: " + problem, cause).in(file);
  }

  /** Keeps the last bytes that were read. */
  private static final class Tail extends ObservableInputStream.Observer {
    final byte[] bytes = new byte[DataFileConstants.SYNC_SIZE];

    @Override
    public void data(int value) {
      data(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void data(byte[] read, int offset, int length) {
      int fresh = Math.min(length, bytes.length);
      System.arraycopy(bytes, fresh, bytes, 0, bytes.length - fresh);
      System.arraycopy(read, offset + length - fresh, bytes, bytes.length - fresh, fresh);
    }
  }
}
