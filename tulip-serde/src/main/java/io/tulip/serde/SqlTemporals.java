package io.tulip.serde;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.Timestamps;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/**
 * Hive 2.3 as Spark uses it. Spark rebases its values to the java.sql calendar, which is Julian
 * before 1582, by keeping their fields in the JVM's zone; this undoes and redoes that.
 */
@SuppressWarnings({"deprecation", "JavaUtilDate"})
final class SqlTemporals implements Temporals {
  // From here on java.sql and java.time agree on the calendar and on every zone's offset.
  private static final long AGREED_SINCE = Instant.parse("1900-01-03T00:00:00Z").getEpochSecond();

  @Override
  public HiveValue date() {
    return HiveValue.reusing(
        new DateWritable(),
        (out, in, i) -> out.set(Date.valueOf(LocalDate.ofEpochDay(in.values[i]))));
  }

  @Override
  public HiveValue timestamp(ScalarType type) {
    TimestampWritable out = new TimestampWritable();
    return (vector, index) -> {
      Instant instant =
          Instant.ofEpochSecond(
              Timestamps.epochSecond(type, vector, index), Timestamps.nano(type, vector, index));
      out.set(
          instant.getEpochSecond() >= AGREED_SINCE
              ? Timestamp.from(instant)
              : Timestamp.valueOf(LocalDateTime.ofInstant(instant, ZoneId.systemDefault())));
      return out;
    };
  }

  @Override
  public int days(PrimitiveObjectInspector inspector, Object date) {
    return Math.toIntExact(
        ((Date) inspector.getPrimitiveJavaObject(date)).toLocalDate().toEpochDay());
  }

  @Override
  public Instant instant(PrimitiveObjectInspector inspector, Object timestamp) {
    Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(timestamp);
    return time.getTime() / 1000 >= AGREED_SINCE
        ? time.toInstant()
        : time.toLocalDateTime().atZone(ZoneId.systemDefault()).toInstant();
  }
}
