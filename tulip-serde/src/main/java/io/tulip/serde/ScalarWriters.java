package io.tulip.serde;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

/** The {@link ValueWriter}s of scalars. A value that its column cannot hold is refused, not cut. */
final class ScalarWriters {
  private ScalarWriters() {}

  /** A writer of values that are never NULL after all. */
  private interface Total extends ValueWriter {
    void put(Object value, WireBuffer out);

    @Override
    default boolean write(Object value, WireBuffer out) {
      put(value, out);
      return true;
    }
  }

  static ValueWriter of(String path, ScalarType type, PrimitiveObjectInspector from) {
    return switch (type.kind()) {
      case BOOLEAN ->
          total(
              (v, out) ->
                  out.writeInteger(Wire.BOOL, ((BooleanObjectInspector) from).get(v) ? 1 : 0));
      case TINYINT -> total((v, out) -> out.writeByte(((ByteObjectInspector) from).get(v)));
      case SMALLINT -> total((v, out) -> out.writeI64(((ShortObjectInspector) from).get(v)));
      case INT -> total((v, out) -> out.writeI64(((IntObjectInspector) from).get(v)));
      case BIGINT -> total((v, out) -> out.writeI64(((LongObjectInspector) from).get(v)));
      case FLOAT -> total((v, out) -> out.writeDouble(((FloatObjectInspector) from).get(v)));
      case DOUBLE -> total((v, out) -> out.writeDouble(((DoubleObjectInspector) from).get(v)));
      case DATE -> total((v, out) -> out.writeI64(Temporals.ENGINE.days(from, v)));
      case TIMESTAMP ->
          total(
              (v, out) -> {
                Instant time = Temporals.ENGINE.instant(from, v);
                if (!Timestamps.write(type, time.getEpochSecond(), time.getNano(), out)) {
                  throw misfit(path, type, LocalDateTime.ofInstant(time, ZoneOffset.UTC));
                }
              });
      case DECIMAL -> decimal(path, type, from);
      case STRING, VARCHAR, CHAR, BINARY -> total(bytes(path, type, from));
    };
  }

  private static ValueWriter total(Total writer) {
    return writer;
  }

  private static ValueWriter decimal(String path, ScalarType type, PrimitiveObjectInspector from) {
    return (value, out) -> {
      // The inspector would copy even a value that fits.
      HiveDecimalWritable decimal =
          value instanceof HiveDecimalWritable own && fits(own, type)
              ? own
              : (HiveDecimalWritable) from.getPrimitiveWritableObject(value);
      if (decimal == null || !decimal.isSet()) {
        return false;
      }
      if (!fits(decimal, type)) {
        throw misfit(path, type, decimal);
      }
      if (type.isWideDecimal()) {
        BigDecimal exact = decimal.getHiveDecimal().bigDecimalValue().setScale(type.scale());
        out.writeBinary(exact.unscaledValue().toByteArray());
      } else {
        out.writeI64(decimal.serialize64(type.scale()));
      }
      return true;
    };
  }

  private static boolean fits(HiveDecimalWritable decimal, ScalarType type) {
    return decimal.isSet()
        && decimal.scale() <= type.scale()
        && decimal.rawPrecision() - decimal.scale() <= type.precision() - type.scale();
  }

  private static Total bytes(String path, ScalarType type, PrimitiveObjectInspector from) {
    boolean padded = type.kind() == Kind.CHAR || HiveTypes.kindOf(from.getTypeInfo()) == Kind.CHAR;
    int maxCharacters = type.precision() == 0 ? Integer.MAX_VALUE : type.precision();
    return (value, out) -> {
      Object writable = from.getPrimitiveWritableObject(value);
      BinaryComparable bytes =
          writable instanceof HiveBaseCharWritable text
              ? text.getTextValue()
              : (BinaryComparable) writable;
      byte[] array = bytes.getBytes();
      int length = padded ? Scalars.unpaddedLength(array, 0, bytes.getLength()) : bytes.getLength();
      if (length > maxCharacters && Scalars.characterCount(array, 0, length) > maxCharacters) {
        throw misfit(path, type, "a text of " + length + " bytes");
      }
      out.writeBinary(array, 0, length);
    };
  }

  private static TulipException misfit(String path, ScalarType type, Object value) {
    return new TulipException(
        "column %s is a %s, which cannot hold %s exactly; round the value, or widen the column"
            .formatted(path, type, value));
  }
}
