package io.tulip.ingest.records;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.text.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Puts values from Avro's decoder on a tape, in their own types. */
final class AvroValues {
  // Spelling a number takes more than linear time.
  private static final int MAX_DIGITS = 10_000;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  // A few bytes of Avro can stand for any number of NULLs, so the tokens count too.
  private static final long BYTES_PER_TOKEN = 8;
  private static final ScalarType FLOAT = ScalarType.of(Kind.FLOAT);
  private static final ScalarType DOUBLE = ScalarType.of(Kind.DOUBLE);
  private static final ScalarType BINARY = ScalarType.of(Kind.BINARY);
  private static final ScalarType ANY_DECIMAL =
      new ScalarType(Kind.DECIMAL, DecimalDomain.MAX_DIGITS, 0);

  private final Decoder avro;
  private final int blockBytes;
  private final Tape tape;
  private boolean isUtf8;

  AvroValues(Decoder avro, int blockBytes, Tape tape) {
    this.avro = avro;
    this.blockBytes = blockBytes;
    this.tape = tape;
  }

  /** Returns whether all of its strings are UTF-8. */
  boolean addRecord(Schema schema) throws IOException {
    isUtf8 = true;
    add(schema, 0);
    return isUtf8;
  }

  private void add(Schema schema, int depth) throws IOException {
    AvroBlocks.requireWithinLimit(tape.count() * BYTES_PER_TOKEN);
    if (depth > JsonScanner.MAX_DEPTH) {
      throw new IOException("its values nest more than " + JsonScanner.MAX_DEPTH + " deep");
    }
    switch (schema.getType()) {
      case RECORD -> addFields(schema.getFields(), depth + 1);
      case ARRAY -> addEntries(Tape.ARRAY, schema.getElementType(), depth + 1);
      case MAP -> addEntries(Tape.OBJECT, schema.getValueType(), depth + 1);
      case UNION -> add(schema.getTypes().get(avro.readIndex()), depth);
      case ENUM -> tape.addString(schema.getEnumSymbols().get(avro.readEnum()));
      case STRING -> addText();
      case BYTES -> addBytes(schema, read(avro.readLong()));
      case FIXED -> addBytes(schema, read(schema.getFixedSize()));
      case INT, LONG -> addInteger(AvroTypes.logical(schema), avro.readLong());
      case FLOAT -> tape.addTyped(Tape.NUMBER, FLOAT, (double) avro.readFloat());
      case DOUBLE -> tape.addTyped(Tape.NUMBER, DOUBLE, avro.readDouble());
      case BOOLEAN ->
          tape.add(Tape.BOOLEAN | Tape.HELD, tape.hold(String.valueOf(avro.readBoolean())), 0);
      case NULL -> tape.add(Tape.NULL, 0, 0);
    }
  }

  private void addFields(List<Schema.Field> fields, int depth) throws IOException {
    int token = tape.open();
    for (Schema.Field field : fields) {
      tape.addString(field.name());
      add(field.schema(), depth);
    }
    tape.close(token, Tape.OBJECT, fields.size());
  }

  /** Avro writes both arrays and maps as runs of entries. */
  private void addEntries(int kind, Schema values, int depth) throws IOException {
    int token = tape.open();
    int size = 0;
    for (long left = avro.readArrayStart();
        left > 0;
        left = left > 1 ? left - 1 : avro.arrayNext()) {
      if (kind == Tape.OBJECT) {
        addText();
      }
      add(values, depth);
      size++;
    }
    tape.close(token, kind, size);
  }

  private void addText() throws IOException {
    byte[] text = read(avro.readLong());
    isUtf8 &= Utf8.isWellFormed(text, 0, text.length);
    tape.addTyped(Tape.STRING, ScalarType.STRING, text);
  }

  private byte[] read(long length) throws IOException {
    if (length < 0 || length > blockBytes) {
      throw new IOException("a value is longer than its block");
    }
    byte[] bytes = new byte[(int) length];
    avro.readFixed(bytes);
    return bytes;
  }

  private void addBytes(Schema schema, byte[] bytes) throws IOException {
    if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
      tape.addTyped(Tape.STRING, BINARY, bytes);
    } else if (Math.max(bytes.length, decimal.getScale()) > MAX_DIGITS) {
      throw new IOException("a decimal has more than " + MAX_DIGITS + " digits");
    } else {
      tape.addTyped(
          Tape.NUMBER, ANY_DECIMAL, new BigDecimal(new BigInteger(bytes), decimal.getScale()));
    }
  }

  private void addInteger(@Nullable ScalarType temporal, long value) {
    if (temporal == null) {
      tape.addTyped(Tape.NUMBER, ScalarType.BIGINT, BigDecimal.valueOf(value));
      return;
    }
    Object time =
        temporal.isNanoTimestamp()
            ? LocalDateTime.ofEpochSecond(
                Math.floorDiv(value, NANOS_PER_SECOND),
                (int) Math.floorMod(value, NANOS_PER_SECOND),
                ZoneOffset.UTC)
            : temporal.domain().fromLong(value);
    tape.addTyped(Tape.STRING, temporal, time);
  }
}
