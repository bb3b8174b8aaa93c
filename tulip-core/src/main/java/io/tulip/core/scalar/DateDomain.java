package io.tulip.core.scalar;

import io.tulip.core.wire.Wire;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Days since 1970. As an object, a day is its midnight. */
public record DateDomain() implements Domain {
  @Override
  public Shape shape() {
    return Shape.DATE;
  }

  @Override
  public int wireType() {
    return Wire.I32;
  }

  /** Only a forged file has more than 32 bits here; the engines drop the rest too. */
  @Override
  public Object fromLong(long stored) {
    return LocalDate.ofEpochDay(stored << Integer.SIZE >> Integer.SIZE).atStartOfDay();
  }

  @Override
  public @Nullable Object toStored(Object value) {
    long day = ((LocalDateTime) value).toLocalDate().toEpochDay();
    return day == (int) day ? day : null;
  }

  @Override
  public String spell(Object value) {
    return ((LocalDateTime) value).toLocalDate().toString();
  }

  @Override
  public @Nullable Object parse(String text) {
    try {
      return LocalDate.parse(text).atStartOfDay();
    } catch (DateTimeException notASpelling) {
      return null;
    }
  }

  @Override
  public @Nullable Object round(Object value, Domain from) {
    return value instanceof LocalDateTime time ? time.truncatedTo(ChronoUnit.DAYS) : null;
  }
}
