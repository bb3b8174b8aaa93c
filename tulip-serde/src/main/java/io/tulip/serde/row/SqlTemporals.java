package io.tulip.serde.row;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.TimeZone;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/**
 * Hive 2.3 as Spark uses it. Spark rebases its values to the java.sql calendar, which is Julian
 * before 1582, by keeping their fields in the JVM's zone; this undoes and redoes that.
 */
@SuppressWarnings({"deprecation", "JavaUtilDate", "JavaInstantGetSecondsGetNano"})
final class SqlTemporals implements Temporals {
  // From here on java.sql and java.time agree on the calendar and on every zone's offset.
  private static final long AGREED_SINCE = Instant.parse("1900-01-03T00:00:00Z").getEpochSecond();
  private static final long REFORM_DAY = JulianCalendar.REFORM.toEpochDay();
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final TimeZone UTC = TimeZone.getTimeZone(ZoneOffset.UTC);

  private final ZoneId shownIn;
  private final boolean isLocal;

  /** A local time becomes the instant at which the clocks of a zone show it. */
  SqlTemporals(ZoneId shownIn, boolean isLocal) {
    this.shownIn = shownIn;
    this.isLocal = isLocal;
  }

  @Override
  public Temporals of(Field field) {
    return LocalTimes.areIn(field) == isLocal ? this : new SqlTemporals(shownIn, !isLocal);
  }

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
    ((DateWritable) writable).set(toJulian(days));
  }

  @Override
  public void setTimestamp(Object writable, long epochSecond, int nano) {
    Instant stored = Instant.ofEpochSecond(epochSecond, nano);
    ((TimestampWritable) writable).set(toJulian(isLocal ? whenShown(stored) : stored));
  }

  private Instant whenShown(Instant stored) {
    LocalDateTime digits = LocalDateTime.ofInstant(stored, ZoneOffset.UTC);
    ZonedDateTime shown = digits.atZone(shownIn);
    if (!shown.toLocalDateTime().equals(digits)) {
      throw new TulipException(
          "Spark reads a SerDe's timestamps as instants, and the clocks of %s skipped %s; set spark.sql.session.timeZone to UTC, or %s"
              .formatted(shownIn, digits, JulianCalendar.WAY_OUT));
    }
    return shown.toInstant();
  }

  @Override
  public int days(PrimitiveObjectInspector inspector, Object date) {
    DateWritable writable = (DateWritable) inspector.getPrimitiveWritableObject(date);
    int days = writable.getDays();
    if (days == REFORM_DAY) {
      return beforeRebasing(writable);
    }
    return days >= REFORM_DAY
        ? days
        : Math.toIntExact(
            JulianCalendar.fromMillis(days * MILLIS_PER_DAY, UTC).toLocalDate().toEpochDay());
  }

  @Override
  public Instant instant(PrimitiveObjectInspector inspector, Object timestamp) {
    Instant given = fromJulian((Timestamp) inspector.getPrimitiveJavaObject(timestamp));
    return isLocal ? LocalDateTime.ofInstant(given, shownIn).toInstant(ZoneOffset.UTC) : given;
  }

  private static Instant fromJulian(Timestamp time) {
    if (time.getTime() / 1000 >= AGREED_SINCE) {
      return time.toInstant();
    }
    LocalDateTime local =
        JulianCalendar.fromMillis(time.getTime(), TimeZone.getDefault()).withNano(time.getNanos());
    // Spark has moved the times of the ten days that the reform skipped to this one.
    if (local.toLocalDate().equals(JulianCalendar.REFORM) || isRepeated(local)) {
      throw new TulipException(
          "Spark gives a SerDe several timestamps as %s in %s, so this one may have been moved; write it with format(\"tulip\")"
              .formatted(local, ZoneId.systemDefault()));
    }
    return local.atZone(ZoneId.systemDefault()).toInstant();
  }

  /** As when a zone left local mean time, of which java.sql knows nothing. */
  private static boolean isRepeated(LocalDateTime local) {
    return ZoneId.systemDefault().getRules().getValidOffsets(local).size() > 1;
  }

  /** Spark moves the ten days that the reform skipped to the next, but its writable has them. */
  private static int beforeRebasing(DateWritable writable) {
    try {
      return (Integer) writable.getClass().getMethod("gregorianDays").invoke(writable);
    } catch (ReflectiveOperationException notSparks) {
      return writable.getDays();
    }
  }

  private static int toJulian(int days) {
    return days >= REFORM_DAY
        ? days
        : (int)
            (JulianCalendar.toMillis(LocalDate.ofEpochDay(days).atStartOfDay(), UTC)
                / MILLIS_PER_DAY);
  }

  private static Timestamp toJulian(Instant instant) {
    if (instant.getEpochSecond() >= AGREED_SINCE) {
      return Timestamp.from(instant);
    }
    LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    if (isRepeated(local)) {
      throw new TulipException(
          "Spark reads a SerDe's timestamps by their local time, and %s had %s twice; %s"
              .formatted(ZoneId.systemDefault(), local, JulianCalendar.WAY_OUT));
    }
    Timestamp time = new Timestamp(JulianCalendar.toMillis(local, TimeZone.getDefault()));
    time.setNanos(instant.getNano());
    return time;
  }
}
