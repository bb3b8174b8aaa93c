package io.tulip.ingest.values;

import static java.util.Objects.requireNonNullElse;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which people, spreadsheets and servers write a date with a four-digit year.
 *
 * @param shownOrder the order of day and month, if the numbers allow only one
 */
record DateSpelling(
    LocalDate date,
    @Nullable LocalTime time,
    @Nullable ZoneOffset offset,
    boolean ambiguous,
    Conventions.Dates shownOrder) {
  private static final int MIN_LENGTH = "1/2/2027".length();
  private static final int MAX_LENGTH = 64;
  private static final String WEEKDAY =
      "(?:(?<weekday>(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?),? )?";
  private static final String TIME =
      "(?:(?:T|,? |:)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
          + "(?:\\h?(?<half>[AP])M)?(?: ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?))?)?";

  private static final Pattern SPACE_TIME_DASH =
      Pattern.compile(" \\d\\d?:\\d\\d(?<half>\\h?[AP]M)?-[\\d:]+$", Pattern.CASE_INSENSITIVE);
  // Not 2027.1.2, which is more often a version.
  private static final Pattern YEAR_FIRST =
      withTime("(?<year>\\d{4}|[+-]\\d{4,9})([-/])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)");
  private static final Pattern YEAR_LAST =
      withTime("(?<day>\\d\\d?)([-/.])(?<month>\\d\\d?)\\2(?<year>\\d{4})");
  private static final List<Pattern> PATTERNS =
      List.of(
          YEAR_FIRST,
          YEAR_LAST,
          withTime(
              WEEKDAY
                  + "(?<day>\\d\\d?)(?<mark>[-/ ])(?<month>[a-z]{3,9})\\k<mark>(?<year>\\d{4})"),
          withTime(WEEKDAY + "(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"));

  /**
   * Null for other text. Throws {@link DateTimeException} for a day or time that does not exist.
   */
  static @Nullable DateSpelling parse(TextSlice text, Conventions.Dates order) {
    if (text.length() < MIN_LENGTH || text.length() > MAX_LENGTH) {
      return null;
    }
    String written = text.toString();
    for (Pattern pattern : PATTERNS) {
      Matcher match = pattern.matcher(written);
      if (match.matches() && !(pattern == YEAR_LAST && mayBeVersion(match))) {
        DateSpelling spelling = of(match, pattern == YEAR_LAST, order);
        String weekday =
            pattern == YEAR_FIRST || pattern == YEAR_LAST ? null : match.group("weekday");
        return spelling.mayBeRange(written) || (weekday != null && !spelling.fallsOn(weekday))
            ? null
            : spelling;
      }
    }
    return null;
  }

  /** As 22.3.1045 is. A leading zero, a time or a year near our own shows that it is a date. */
  private static boolean mayBeVersion(Matcher date) {
    String text = date.group();
    return date.group(2).equals(".")
        && date.group("hour") == null
        && !(text.length() == "01.02.1848".length()
            && (text.charAt(0) == '0' || text.charAt(3) == '0'))
        && !date.group("year").startsWith("19")
        && !date.group("year").startsWith("20");
  }

  /** Whether the offset may be an end, as in "2 Jan 2027 9:00-10:30". */
  private boolean mayBeRange(String written) {
    if (time == null || offset == null) {
      return false;
    }
    Matcher range = SPACE_TIME_DASH.matcher(written);
    return range.find()
        && (range.group("half") != null || -offset.getTotalSeconds() > time.toSecondOfDay());
  }

  private boolean fallsOn(String weekday) {
    return date.getDayOfWeek().name().regionMatches(true, 0, weekday, 0, "mon".length());
  }

  private static DateSpelling of(Matcher match, boolean eitherOrder, Conventions.Dates order) {
    int day = number(match, "day");
    int month = month(match.group("month"));
    boolean stated = order == Conventions.Dates.DMY || order == Conventions.Dates.MDY;
    boolean swapped = eitherOrder && (stated ? order == Conventions.Dates.MDY : month > 12);
    String zone = match.group("zone");
    return new DateSpelling(
        LocalDate.of(number(match, "year"), swapped ? day : month, swapped ? month : day),
        match.group("hour") == null ? null : time(match),
        zone == null
            ? null
            : Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone),
        eitherOrder && !stated && day != month && Math.max(day, month) <= 12,
        !eitherOrder || Math.max(day, month) <= 12
            ? Conventions.Dates.UNSTATED
            : swapped ? Conventions.Dates.MDY : Conventions.Dates.DMY);
  }

  private static LocalTime time(Matcher match) {
    int hour = number(match, "hour");
    String half = match.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("no such hour on a 12-hour clock");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }
    String nanos = (requireNonNullElse(match.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        hour, number(match, "minute"), number(match, "second"), Integer.parseInt(nanos));
  }

  private static int month(String written) {
    if (Numeral.isDigit(written.charAt(0))) {
      return Integer.parseInt(written);
    }
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, written, 0, written.length())) {
        return month.getValue();
      }
    }
    throw new DateTimeException("no such month");
  }

  private static int number(Matcher match, String group) {
    return Integer.parseInt(requireNonNullElse(match.group(group), "0"));
  }

  private static Pattern withTime(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }
}
