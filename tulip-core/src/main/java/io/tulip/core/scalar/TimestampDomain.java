package io.tulip.core.scalar;

import io.tulip.core.TulipException;
import io.tulip.core.wire.Wire;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Times with 3, 6 or 9 digits after the second, in no zone. They are stored as <em>ticks</em> since
 * 1970: milliseconds, or else microseconds. With 9 digits, the nanoseconds are stored beside those.
 */
public record TimestampDomain(int digits) implements Domain {
  private static final int NANOS_PER_SECOND = 1_000_000_000;

  /** Apart, so that only those who spell a time pay for making it. */
  private static final class Spelling {
    static final DateTimeFormatter FORMAT =
        new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);
  }

  public TimestampDomain {
    if (digits != 3 && digits != 6 && digits != 9) {
      throw new TulipException("write timestamp(3), timestamp(6) or timestamp");
    }
  }

  @Override
  public Shape shape() {
    return Shape.TIMESTAMP;
  }

  @Override
  public int wireType() {
    return digits == 9 ? Wire.STRUCT : Wire.I64;
  }

  /** Drops what is finer than a tick. May wrap around, unless the time {@link #isInRange}. */
  public long toTicks(long epochSecond, int nano) {
    return digits == 3
        ? epochSecond * 1_000 + nano / 1_000_000
        : epochSecond * 1_000_000 + nano / 1_000;
  }

  public int nanosBeyondTick(int nano) {
    return digits == 3 ? nano % 1_000_000 : nano % 1_000;
  }

  public boolean isInRange(long epochSecond, int nano) {
    // Ticks that have wrapped around lie in another second.
    return epochSecond == (int) epochSecond || secondOf(toTicks(epochSecond, nano)) == epochSecond;
  }

  @Override
  public Object fromLong(long ticks) {
    long second = secondOf(ticks);
    long nano = (ticks - toTicks(second, 0)) * (NANOS_PER_SECOND / toTicks(1, 0));
    return LocalDateTime.ofEpochSecond(second, (int) nano, ZoneOffset.UTC);
  }

  @Override
  public @Nullable Object toStored(Object value) {
    long second = ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC);
    int nano = ((LocalDateTime) value).get(ChronoField.NANO_OF_SECOND);
    return isInRange(second, nano) ? toTicks(second, nano) : null;
  }

  @Override
  public String spell(Object value) {
    return Spelling.FORMAT.format((LocalDateTime) value);
  }

  @Override
  public @Nullable Object parse(String text) {
    try {
      return LocalDateTime.parse(text, Spelling.FORMAT);
    } catch (DateTimeException notASpelling) {
      return null;
    }
  }

  @Override
  public @Nullable Object round(Object value, Domain from) {
    ChronoUnit unit =
        digits == 3 ? ChronoUnit.MILLIS : digits == 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    return value instanceof LocalDateTime time ? time.truncatedTo(unit) : null;
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    return other.shape() == Shape.DATE
        || (other instanceof TimestampDomain time && time.digits <= digits);
  }

  private long secondOf(long ticks) {
    return Math.floorDiv(ticks, toTicks(1, 0));
  }
}
