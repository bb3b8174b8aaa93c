package io.tulip.logger.form;

import io.tulip.core.Internal;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ThriftSink;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A field as it lies on the wire. A boolean's value is one byte, as in a container. */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
@Internal
public record RawField(int id, int wireType, byte[] value) {
  /** Takes the value that a cursor is at. */
  public static RawField take(int id, int wireType, Cursor cursor) {
    if (wireType == Wire.BOOL) {
      WireBuffer value = new WireBuffer();
      value.writeInteger(Wire.BOOL, cursor.readInteger(Wire.BOOL));
      return new RawField(id, wireType, value.toByteArray());
    }
    int start = cursor.position();
    cursor.skip(wireType, 1);
    return new RawField(id, wireType, Arrays.copyOfRange(cursor.array(), start, cursor.position()));
  }

  public Cursor cursor() {
    return new Cursor(value, 0, value.length);
  }

  /** Takes the first field of a row, or returns null if it has none. */
  public static @Nullable RawField firstOf(WireBuffer row) {
    Cursor cursor = new Cursor(row.array(), 0, row.size());
    int wireType = cursor.readField(0);
    return wireType == Wire.STOP ? null : take(cursor.fieldId(), wireType, cursor);
  }

  /** The logger's rows are always bare, since its journal and Kafka take bytes. */
  public void write(RowSink sink) {
    ((ThriftSink) sink).putEncoded(id, wireType, value);
  }
}
