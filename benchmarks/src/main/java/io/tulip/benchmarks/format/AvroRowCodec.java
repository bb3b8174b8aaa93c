package io.tulip.benchmarks.format;

import java.io.IOException;
import java.rmi.server.UID;
import java.time.ZoneId;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.hive.serde2.avro.AvroGenericRecordWritable;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Hive's Avro SerDe stops at a record object, so Avro's own writer and reader go the rest of the
 * way. They reuse all that they can, and the bytes carry no schema.
 */
final class AvroRowCodec implements RowCodec {
  private final GenericDatumWriter<GenericRecord> writer;
  private final GenericDatumReader<GenericRecord> reader;
  private final DataOutputBuffer buffer = new DataOutputBuffer();
  private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(buffer, null);
  private final BytesWritable encoded = new BytesWritable();
  private final AvroGenericRecordWritable decoded =
      new AvroGenericRecordWritable(ZoneId.systemDefault(), null, null);
  private @Nullable BinaryDecoder decoder;

  AvroRowCodec(Schema schema) {
    writer = new GenericDatumWriter<>(schema);
    reader = new GenericDatumReader<>(schema);
    decoded.setFileSchema(schema);
    // With this the SerDe compares schemas once, as it does for a file.
    decoded.setRecordReaderID(new UID());
  }

  @Override
  public BinaryComparable encode(Writable serialized) throws IOException {
    buffer.reset();
    writer.write(((AvroGenericRecordWritable) serialized).getRecord(), encoder);
    encoder.flush();
    encoded.set(buffer.getData(), 0, buffer.getLength());
    return encoded;
  }

  @Override
  public Writable decode(BinaryComparable bytes) throws IOException {
    decoder = DecoderFactory.get().binaryDecoder(bytes.getBytes(), 0, bytes.getLength(), decoder);
    decoded.setRecord(reader.read(decoded.getRecord(), decoder));
    return decoded;
  }
}
