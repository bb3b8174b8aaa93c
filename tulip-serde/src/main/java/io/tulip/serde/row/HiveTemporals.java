package io.tulip.serde.row;

import io.tulip.core.schema.Field;
import java.time.Instant;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** From Hive 3.1 on, dates and timestamps are proleptic and have no zone, just like Tulip's. */
final class HiveTemporals implements Temporals {
  /** Hive shows the stored digits of both kinds. */
  @Override
  public Temporals of(Field field) {
    return this;
  }

  @Override
  public Object newDate() {
    return new DateWritableV2();
  }

  @Override
  public Object newTimestamp() {
    return new TimestampWritableV2();
  }

  @Override
  public void setDate(Object writable, int days) {
    ((DateWritableV2) writable).set(days);
  }

  @Override
  public void setTimestamp(Object writable, long epochSecond, int nano) {
    ((TimestampWritableV2) writable).set(Timestamp.ofEpochSecond(epochSecond, nano));
  }

  @Override
  public int days(PrimitiveObjectInspector inspector, Object date) {
    Object writable =
        date instanceof DateWritableV2 ? date : inspector.getPrimitiveWritableObject(date);
    return ((DateWritableV2) writable).getDays();
  }

  @Override
  public Instant instant(PrimitiveObjectInspector inspector, Object timestamp) {
    Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(timestamp);
    return Instant.ofEpochSecond(time.toEpochSecond(), time.getNanos());
  }
}
