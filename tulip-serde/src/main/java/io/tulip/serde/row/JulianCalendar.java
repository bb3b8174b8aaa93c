package io.tulip.serde.row;

import io.tulip.core.TulipException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/** Moves times to and from java.sql's calendar, which is Julian before 1582, by their fields. */
final class JulianCalendar {
  /** From this day on the two calendars agree. */
  static final LocalDate REFORM = LocalDate.of(1582, 10, 15);

  static final String WAY_OUT = "set spark.sql.extensions to io.tulip.spark.TulipExtensions";

  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);

  private JulianCalendar() {}

  /** To the second. */
  static long toMillis(LocalDateTime time, TimeZone zone) {
    LocalDate day = time.toLocalDate();
    if (day.isAfter(LAST_JULIAN_DAY) && day.isBefore(REFORM)) {
      throw new TulipException(
          "Spark reads a SerDe's values in the Julian calendar, which has no %s; %s"
              .formatted(day, WAY_OUT));
    }
    Calendar calendar = new GregorianCalendar(zone);
    calendar.clear();
    calendar.set(
        day.getYear(),
        day.getMonthValue() - 1,
        day.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return calendar.getTimeInMillis();
  }

  /** To the second. Unlike java.sql's own conversions, this minds the era. */
  static LocalDateTime fromMillis(long millis, TimeZone zone) {
    Calendar calendar = new GregorianCalendar(zone);
    calendar.setTimeInMillis(millis);
    int yearOfEra = calendar.get(Calendar.YEAR);
    int year = calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - yearOfEra : yearOfEra;
    // Counted from the 1st, since only the Julian calendar has a 29 February 1500.
    return LocalDate.of(year, calendar.get(Calendar.MONTH) + 1, 1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1)
        .atTime(
            LocalTime.of(
                calendar.get(Calendar.HOUR_OF_DAY),
                calendar.get(Calendar.MINUTE),
                calendar.get(Calendar.SECOND)));
  }
}
