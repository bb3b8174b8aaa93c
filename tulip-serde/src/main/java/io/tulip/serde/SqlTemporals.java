package io.tulip.serde;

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
  public Object newDate() {
    return new DateWritable();
  }

  @Override
  public Object newTimestamp() {
    return new TimestampWritable();
  }

  @Override
  public void setDate(Object writable, int days) {
    ((DateWritable) writable).set(Date.valueOf(LocalDate.ofEpochDay(days)));
  }

  @Override
  public void setTimestamp(Object writable, long epochSecond, int nano) {
    Instant instant = Instant.ofEpochSecond(epochSecond, nano);
    ((TimestampWritable) writable)
        .set(
            epochSecond >= AGREED_SINCE
                ? Timestamp.from(instant)
                : Timestamp.valueOf(LocalDateTime.ofInstant(instant, ZoneId.systemDefault())));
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
