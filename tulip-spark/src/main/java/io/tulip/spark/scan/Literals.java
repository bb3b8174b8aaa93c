package io.tulip.spark.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.scalar.Shape;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The values in Spark's predicates as the core's {@code Scalars}. */
@SuppressWarnings("JavaUtilDate")
final class Literals {
  // Spark shifts earlier java.sql values to another calendar, and some then stand for two.
  private static final long UNSHIFTED_SINCE = Instant.parse("1900-01-03T00:00:00Z").toEpochMilli();
  private static final long DAY = TimeUnit.DAYS.toMillis(1);
  private static final char UNDECODABLE = '\ufffd';

  private Literals() {}

  /** Null where Spark may compare with something other than the value that it handed over. */
  static @Nullable Object of(Shape column, Object value) {
    return switch (column) {
      case BOOLEAN -> value.equals(true) ? BigDecimal.ONE : BigDecimal.ZERO;
      case INTEGER, DECIMAL -> new BigDecimal(value.toString());
      case FLOATING -> ((Number) value).doubleValue();
      case TEXT ->
          value instanceof String text && text.indexOf(UNDECODABLE) < 0
              ? text.getBytes(UTF_8)
              : null;
      case BINARY -> value;
      case DATE -> date(value);
      case TIMESTAMP -> timestamp(value);
    };
  }

  private static @Nullable LocalDateTime date(Object value) {
    if (value instanceof Date date) {
      long millis = date.getTime();
      return millis < UNSHIFTED_SINCE || isNearSkippedDay(millis)
          ? null
          : date.toLocalDate().atStartOfDay();
    }
    return ((LocalDate) value).atStartOfDay();
  }

  /** A zone that moved across the date line lacks a day, which java.sql takes for its neighbour. */
  private static boolean isNearSkippedDay(long millis) {
    TimeZone zone = TimeZone.getDefault();
    return Math.abs(zone.getOffset(millis + 2 * DAY) - zone.getOffset(millis - 2 * DAY)) > DAY / 2;
  }

  private static @Nullable LocalDateTime timestamp(Object value) {
    if (value instanceof Timestamp time) {
      return time.getTime() < UNSHIFTED_SINCE ? null : timestamp(time.toInstant());
    }
    return value instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
        : (LocalDateTime) value;
  }
}
