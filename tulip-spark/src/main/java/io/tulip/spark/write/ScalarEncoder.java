package io.tulip.spark.write;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.scalar.Shape;
import io.tulip.core.scalar.TextDomain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import io.tulip.serde.row.ColumnMisfits;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Writes scalars. A value that its column cannot hold is refused, not cut. */
final class ScalarEncoder implements ValueEncoder {
  private static final int MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1_000;

  private final Slot slot;
  private final ScalarType type;
  private final Shape shape;
  private final boolean isPadded;
  private byte[] copy = Bytes.EMPTY;

  /**
   * {@code isPadded} says that the column is a char only because Spark says that its values are.
   */
  ScalarEncoder(Slot slot, boolean isPadded) {
    this.slot = slot;
    this.isPadded = isPadded && slot.domain() instanceof TextDomain text && text.isPadded();
    type = (ScalarType) slot.type();
    shape = type.shape();
  }

  @Override
  public void write(SpecializedGetters from, int index, RowSink sink) {
    switch (shape) {
      case BOOLEAN, INTEGER, DATE -> writeLong(integer(from, index), sink);
      case FLOATING ->
          slot.writeDouble(
              ((FloatingDomain) slot.domain()).isSingle()
                  ? from.getFloat(index)
                  : from.getDouble(index),
              sink);
      case DECIMAL -> writeDecimal(from.getDecimal(index, type.precision(), type.scale()), sink);
      case TEXT -> writeText(from.getUTF8String(index), sink);
      case BINARY -> slot.writeBytes(from.getBinary(index), sink);
      case TIMESTAMP -> writeTimestamp(from.getLong(index), sink);
    }
  }

  private long integer(SpecializedGetters from, int index) {
    return switch (slot.wireType()) {
      case Wire.BOOL -> from.getBoolean(index) ? 1 : 0;
      case Wire.I8 -> from.getByte(index);
      case Wire.I16 -> from.getShort(index);
      case Wire.I32 -> from.getInt(index);
      default -> from.getLong(index);
    };
  }

  private void writeLong(long value, RowSink sink) {
    if (!slot.writeLong(value, sink)) {
      throw ColumnMisfits.cannotHold(slot, slot.domain().fromLong(value));
    }
  }

  private void writeDecimal(Decimal value, RowSink sink) {
    if (slot.wireType() == Wire.I64) {
      writeLong(value.toUnscaledLong(), sink);
    } else if (!slot.writeDecimal(value.toJavaBigDecimal(), sink)) {
      throw ColumnMisfits.cannotHold(slot, value);
    }
  }

  private void writeText(UTF8String text, RowSink sink) {
    // Spark calls a union with strings a char too, and those would come back padded.
    if (isPadded && text.numChars() != type.precision()) {
      throw new TulipException(
          "column %s is a %s to Spark, but has a text of %d characters; cast it to STRING"
              .formatted(slot.path(), type, text.numChars()));
    }
    int length = text.numBytes();
    boolean isWritten =
        text.getBaseObject() instanceof byte[] bytes
            ? slot.writeBytes(
                bytes, (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET, length, sink)
            : slot.writeBytes(copyOf(text), 0, length, sink);
    if (!isWritten) {
      throw ColumnMisfits.tooLong(slot, length);
    }
  }

  /** For text that lies off the heap, or in one of Spark's pages of longs. */
  private byte[] copyOf(UTF8String text) {
    if (copy.length < text.numBytes()) {
      copy = new byte[Bytes.grownLength(copy.length, text.numBytes())];
    }
    text.writeToMemory(copy, Platform.BYTE_ARRAY_OFFSET);
    return copy;
  }

  private void writeTimestamp(long micros, RowSink sink) {
    boolean isWritten =
        type.precision() == 3
            ? slot.writeTime(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO,
                sink)
            : slot.writeTicks(micros, 0, sink);
    if (!isWritten) {
      throw ColumnMisfits.cannotHold(slot, ScalarType.TIMESTAMP.domain().fromLong(micros));
    }
  }
}
