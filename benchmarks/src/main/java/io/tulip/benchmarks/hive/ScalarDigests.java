package io.tulip.benchmarks.hive;

import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DateObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampObjectInspector;

/** The {@link Digest}s of the scalar types that the data sets use. */
final class ScalarDigests {
  private ScalarDigests() {}

  static Digest of(PrimitiveObjectInspector inspector, boolean exact) {
    return switch (inspector.getPrimitiveCategory()) {
      case BOOLEAN -> value -> ((BooleanObjectInspector) inspector).get(value) ? 1 : 0;
      case INT -> ((IntObjectInspector) inspector)::get;
      case LONG -> ((LongObjectInspector) inspector)::get;
      case DOUBLE ->
          value -> Double.doubleToLongBits(((DoubleObjectInspector) inspector).get(value));
      case DATE -> ofDate((DateObjectInspector) inspector);
      case TIMESTAMP -> ofTimestamp((TimestampObjectInspector) inspector);
      case STRING -> exact ? ofSpelling(inspector) : ofEmptiness((StringObjectInspector) inspector);
      case DECIMAL ->
          exact ? ofSpelling(inspector) : ofSign((HiveDecimalObjectInspector) inspector);
      default -> throw new IllegalArgumentException("no digest for " + inspector.getTypeName());
    };
  }

  private static Digest ofDate(DateObjectInspector date) {
    return date.preferWritable()
        ? value -> date.getPrimitiveWritableObject(value).getDays()
        : value -> date.getPrimitiveJavaObject(value).toEpochDay();
  }

  private static Digest ofTimestamp(TimestampObjectInspector timestamp) {
    if (timestamp.preferWritable()) {
      return value -> {
        TimestampWritableV2 time = timestamp.getPrimitiveWritableObject(value);
        return Digest.combine(time.getSeconds(), time.getNanos());
      };
    }
    return value -> {
      Timestamp time = timestamp.getPrimitiveJavaObject(value);
      return Digest.combine(time.toEpochSecond(), time.getNanos());
    };
  }

  private static Digest ofSpelling(PrimitiveObjectInspector inspector) {
    return value -> inspector.getPrimitiveJavaObject(value).toString().hashCode();
  }

  /** Not the length, which is in bytes for one form and in characters for the other. */
  private static Digest ofEmptiness(StringObjectInspector string) {
    return string.preferWritable()
        ? value -> Integer.signum(string.getPrimitiveWritableObject(value).getLength())
        : value -> Integer.signum(string.getPrimitiveJavaObject(value).length());
  }

  private static Digest ofSign(HiveDecimalObjectInspector decimal) {
    return decimal.preferWritable()
        ? value -> decimal.getPrimitiveWritableObject(value).signum()
        : value -> decimal.getPrimitiveJavaObject(value).signum();
  }
}
