package io.tulip.spark;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.Scalars;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes scalars. A value that its column cannot hold is refused, not cut.
 *
 * @param padded whether the column is a char only because Spark says that its values are
 */
record ScalarEncoder(String path, ScalarType type, boolean padded) implements ValueEncoder {
  private static final int MICROS_PER_MILLI = 1_000;

  @Override
  public void write(SpecializedGetters from, int index, WireBuffer out) {
    switch (type.kind()) {
      case BOOLEAN -> out.writeInteger(Wire.BOOL, from.getBoolean(index) ? 1 : 0);
      case TINYINT -> out.writeByte(from.getByte(index));
      case SMALLINT -> out.writeI64(from.getShort(index));
      case INT, DATE -> out.writeI64(from.getInt(index));
      case BIGINT -> out.writeI64(from.getLong(index));
      case FLOAT -> out.writeDouble(from.getFloat(index));
      case DOUBLE -> out.writeDouble(from.getDouble(index));
      case DECIMAL -> writeDecimal(from.getDecimal(index, type.precision(), type.scale()), out);
      case STRING -> writeText(from.getUTF8String(index), out);
      case VARCHAR -> writeText(fitting(from.getUTF8String(index)), out);
      case CHAR -> writeText(fitting(unpadded(from.getUTF8String(index))), out);
      case BINARY -> out.writeBinary(from.getBinary(index));
      case TIMESTAMP -> writeTimestamp(from.getLong(index), out);
    }
  }

  private void writeDecimal(Decimal value, WireBuffer out) {
    if (type.isWideDecimal()) {
      out.writeBinary(value.toJavaBigDecimal().unscaledValue().toByteArray());
    } else {
      out.writeI64(value.toUnscaledLong());
    }
  }

  private static void writeText(UTF8String text, WireBuffer out) {
    int length = text.numBytes();
    out.writeVarint(length);
    out.reserve(length);
    text.writeToMemory(out.array(), Platform.BYTE_ARRAY_OFFSET + (long) out.size());
    out.resize(out.size() + length);
  }

  /** Spark says so of a union with strings too, and those would come back padded. */
  private UTF8String unpadded(UTF8String text) {
    if (padded && text.numChars() != type.precision()) {
      throw new TulipException(
          "column %s is a %s to Spark, but has a text of %d characters; cast it to STRING"
              .formatted(path, type, text.numChars()));
    }
    return text.trimRight();
  }

  private UTF8String fitting(UTF8String text) {
    int limit = type.precision();
    if (text.numBytes() > limit
        && Scalars.characterCount(text.getBytes(), 0, text.numBytes()) > limit) {
      throw misfit("a text of " + text.numBytes() + " bytes");
    }
    return text;
  }

  private void writeTimestamp(long micros, WireBuffer out) {
    if (type.isNanoTimestamp()) {
      out.writeTimestamp(micros, 0);
    } else if (type.precision() == 6) {
      out.writeI64(micros);
    } else if (micros % MICROS_PER_MILLI == 0) {
      out.writeI64(micros / MICROS_PER_MILLI);
    } else {
      throw misfit(Scalars.fromBits(ScalarType.TIMESTAMP, micros));
    }
  }

  private TulipException misfit(Object value) {
    return new TulipException(
        "column %s is a %s, which cannot hold %s exactly; round the value, or widen the column"
            .formatted(path, type, value));
  }
}
