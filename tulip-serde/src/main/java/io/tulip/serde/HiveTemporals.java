package io.tulip.serde;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.Timestamps;
import java.time.Instant;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** From Hive 3.1 on, dates and timestamps are proleptic and have no zone, just like Tulip's. */
final class HiveTemporals implements Temporals {
  @Override
  public HiveValue date() {
    return HiveValue.reusing(new DateWritableV2(), (out, in, i) -> out.set((int) in.values[i]));
  }

  @Override
  public HiveValue timestamp(ScalarType type) {
    TimestampWritableV2 out = new TimestampWritableV2();
    return (vector, index) -> {
      out.set(
          Timestamp.ofEpochSecond(
              Timestamps.epochSecond(type, vector, index), Timestamps.nano(type, vector, index)));
      return out;
    };
  }

  @Override
  public int days(PrimitiveObjectInspector inspector, Object date) {
    return ((DateWritableV2) inspector.getPrimitiveWritableObject(date)).getDays();
  }

  @Override
  public Instant instant(PrimitiveObjectInspector inspector, Object timestamp) {
    Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(timestamp);
    return Instant.ofEpochSecond(time.toEpochSecond(), time.getNanos());
  }
}
