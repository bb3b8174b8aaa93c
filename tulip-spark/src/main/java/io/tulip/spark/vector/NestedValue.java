package io.tulip.spark.vector;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.SpecializedGettersReader;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.BinaryView;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.TimestampNanosVal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * A struct or an array, seen in the vectors of its batch.
 *
 * <p>Spark has such views too, but they give some of its functions 0 for a NULL. And every format
 * shares them, so the JIT cannot inline their calls to a vector once a JVM has read several. No
 * field of a view is final, since on ARM that costs a memory barrier for each one that is made.
 */
interface NestedValue extends SpecializedGetters {
  /** The vector that holds a field or an element. */
  VectorColumn column(int ordinal);

  /** Where in that vector it is. */
  int index(int ordinal);

  @Override
  default boolean isNullAt(int ordinal) {
    return column(ordinal).isNullAt(index(ordinal));
  }

  @Override
  default boolean getBoolean(int ordinal) {
    return column(ordinal).getBoolean(index(ordinal));
  }

  @Override
  default byte getByte(int ordinal) {
    return column(ordinal).getByte(index(ordinal));
  }

  @Override
  default short getShort(int ordinal) {
    return column(ordinal).getShort(index(ordinal));
  }

  @Override
  default int getInt(int ordinal) {
    return column(ordinal).getInt(index(ordinal));
  }

  @Override
  default long getLong(int ordinal) {
    return column(ordinal).getLong(index(ordinal));
  }

  @Override
  default float getFloat(int ordinal) {
    return column(ordinal).getFloat(index(ordinal));
  }

  @Override
  default double getDouble(int ordinal) {
    return column(ordinal).getDouble(index(ordinal));
  }

  @Override
  default @Nullable UTF8String getUTF8String(int ordinal) {
    return column(ordinal).getUTF8String(index(ordinal));
  }

  @Override
  default byte @Nullable [] getBinary(int ordinal) {
    return column(ordinal).getBinary(index(ordinal));
  }

  @Override
  default @Nullable Decimal getDecimal(int ordinal, int precision, int scale) {
    return column(ordinal).getDecimal(index(ordinal), precision, scale);
  }

  @Override
  default @Nullable InternalRow getStruct(int ordinal, int fieldCount) {
    return isNullAt(ordinal) ? null : column(ordinal).struct(index(ordinal));
  }

  @Override
  default @Nullable ArrayData getArray(int ordinal) {
    return isNullAt(ordinal) ? null : column(ordinal).array(index(ordinal));
  }

  @Override
  default @Nullable MapData getMap(int ordinal) {
    return isNullAt(ordinal) ? null : column(ordinal).map(index(ordinal));
  }

  @Override
  default @Nullable Object get(int ordinal, DataType type) {
    return SpecializedGettersReader.read(this, ordinal, type, true, false);
  }

  /** The values as objects that outlast the batch. */
  default Object[] copies(int count) {
    Object[] copies = new Object[count];
    Arrays.setAll(copies, i -> InternalRow.copyValue(get(i, column(i).dataType())));
    return copies;
  }

  @Override
  default BinaryView getBinaryView(int ordinal) {
    throw unsupported();
  }

  @Override
  default CalendarInterval getInterval(int ordinal) {
    throw unsupported();
  }

  @Override
  default TimestampNanosVal getTimestampNTZNanos(int ordinal) {
    throw unsupported();
  }

  @Override
  default TimestampNanosVal getTimestampLTZNanos(int ordinal) {
    throw unsupported();
  }

  @Override
  default VariantVal getVariant(int ordinal) {
    throw unsupported();
  }

  /** For changes, and for the types that Tulip refuses before any value is read. */
  static UnsupportedOperationException unsupported() {
    return new UnsupportedOperationException("not for a value of a Tulip scan");
  }
}
