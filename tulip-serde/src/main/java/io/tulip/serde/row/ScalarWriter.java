package io.tulip.serde.row;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.Slot;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.RowSink;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/**
 * Writes a scalar. A value that its column cannot hold is refused, not cut. The commonest writables
 * are read directly, because a cast to an inspector's interface costs more than the value.
 */
final class ScalarWriter extends HiveWriter {
  private final PrimitiveObjectInspector from;
  private final PrimitiveCategory category;
  private final Temporals temporals;
  private final int precision;
  private final int scale;

  ScalarWriter(Slot slot, PrimitiveObjectInspector from, Temporals temporals) {
    super(slot);
    this.temporals = temporals;
    this.from = from;
    category = from.getPrimitiveCategory();
    precision = ((ScalarType) slot.type()).precision();
    scale = ((ScalarType) slot.type()).scale();
  }

  @Override
  boolean write(Object value, RowSink sink) {
    switch (category) {
      case DECIMAL -> {
        return writeDecimal(value, sink);
      }
      case STRING, VARCHAR, CHAR, BINARY -> writeBytes(value, sink);
      case FLOAT -> slot.writeDouble(((FloatObjectInspector) from).get(value), sink);
      case DOUBLE -> slot.writeDouble(((DoubleObjectInspector) from).get(value), sink);
      case TIMESTAMP -> writeTimestamp(temporals.instant(from, value), sink);
      default -> {
        if (!slot.writeLong(integer(value), sink)) {
          throw ColumnMisfits.cannotHold(slot, value);
        }
      }
    }
    return true;
  }

  private long integer(Object value) {
    return switch (category) {
      case BOOLEAN -> ((BooleanObjectInspector) from).get(value) ? 1 : 0;
      case BYTE -> ((ByteObjectInspector) from).get(value);
      case SHORT -> ((ShortObjectInspector) from).get(value);
      case INT ->
          value instanceof IntWritable own ? own.get() : ((IntObjectInspector) from).get(value);
      case LONG ->
          value instanceof LongWritable own ? own.get() : ((LongObjectInspector) from).get(value);
      default -> temporals.days(from, value);
    };
  }

  private void writeTimestamp(Instant time, RowSink sink) {
    if (!slot.writeTime(time.getEpochSecond(), time.getNano(), sink)) {
      throw ColumnMisfits.cannotHold(slot, LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    }
  }

  private boolean writeDecimal(Object value, RowSink sink) {
    if (value instanceof HiveDecimalWritable own && fitsLong(own)) {
      slot.writeStored(Decimals.unscaled(own, scale), sink);
      return true;
    }
    // The inspector rounds it to its own type, or finds it NULL.
    HiveDecimalWritable decimal = (HiveDecimalWritable) from.getPrimitiveWritableObject(value);
    if (decimal == null || !decimal.isSet()) {
      return false;
    }
    if (fitsLong(decimal)) {
      slot.writeStored(Decimals.unscaled(decimal, scale), sink);
    } else if (!slot.writeDecimal(decimal.getHiveDecimal().bigDecimalValue(), sink)) {
      throw ColumnMisfits.cannotHold(slot, decimal);
    }
    return true;
  }

  private boolean fitsLong(HiveDecimalWritable decimal) {
    return precision <= DecimalDomain.MAX_LONG_DIGITS
        && decimal.isSet()
        && decimal.scale() <= scale
        && decimal.rawPrecision() - decimal.scale() <= precision - scale;
  }

  private void writeBytes(Object value, RowSink sink) {
    Object writable =
        value instanceof Text && category == PrimitiveCategory.STRING
            ? value
            : from.getPrimitiveWritableObject(value);
    BinaryComparable bytes =
        writable instanceof HiveBaseCharWritable text
            ? text.getTextValue()
            : (BinaryComparable) writable;
    int length =
        category == PrimitiveCategory.CHAR
            ? Utf8.unpaddedLength(bytes.getBytes(), 0, bytes.getLength())
            : bytes.getLength();
    if (!slot.writeBytes(bytes.getBytes(), 0, length, sink)) {
      throw ColumnMisfits.tooLong(slot, length);
    }
  }
}
