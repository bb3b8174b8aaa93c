package io.tulip.ingest.values;

import static java.util.Objects.requireNonNullElse;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.core.wire.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A date or a time as it was written. One with an offset becomes UTC. Reused from value to value.
 */
public final class TimeParser {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int DATE_LENGTH = "2027-01-02".length();
  private static final int MINUTE_LENGTH = "2027-01-02 03:04".length();
  private static final int TIME_LENGTH = "2027-01-02 03:04:05".length();

  private final Conventions.Dates order;
  private long epochSecond;
  private int nano;
  private boolean timed;
  private boolean zoned;
  private boolean ambiguous;
  private boolean isIso;

  // The last time in another spelling than ISO's. A log's next line mostly has the same second.
  private byte[] lastOther = Bytes.EMPTY;
  private @Nullable DateSpelling lastSpelling;

  // The last ISO date: its first eight bytes, its day, and its first second.
  private long yearAndMonth;
  private int dayOfMonth = Integer.MAX_VALUE;
  private long midnight;

  public TimeParser(Conventions.Dates order) {
    this.order = order;
  }

  public boolean parse(TextSlice text) {
    try {
      ambiguous = false;
      isIso = parseIso(text);
      return isIso || parseOther(text);
    } catch (DateTimeException noSuchDay) {
      return false;
    }
  }

  public long epochSecond() {
    return epochSecond;
  }

  public int nano() {
    return nano;
  }

  public long epochDay() {
    return Math.floorDiv(epochSecond, SECONDS_PER_DAY);
  }

  public boolean isMidnight() {
    return nano == 0 && epochSecond % SECONDS_PER_DAY == 0;
  }

  public boolean hasTime() {
    return timed;
  }

  public boolean hasOffset() {
    return zoned;
  }

  /** Whether day and month could be either way round, in which case the value is only a guess. */
  public boolean isAmbiguous() {
    return ambiguous;
  }

  /** The order of day and month, if the value is of numbers that allow only one. */
  public Conventions.Dates shownOrder() {
    return isIso || lastSpelling == null ? Conventions.Dates.UNSTATED : lastSpelling.shownOrder();
  }

  /**
   * Nearly every log writes the year first, in digits, so that is read without a regular
   * expression.
   */
  private boolean parseIso(TextSlice text) {
    if (text.length() < DATE_LENGTH || !parseIsoDate(text)) {
      return false;
    }
    epochSecond = midnight;
    nano = 0;
    zoned = false;
    timed = text.length() > DATE_LENGTH;
    return !timed || parseIsoTime(text);
  }

  /** A log's times mostly share their date with the last. */
  private boolean parseIsoDate(TextSlice text) {
    long head = Bytes.loadLong(text.bytes(), text.start());
    int day = pair(text, 8);
    if (head == yearAndMonth && day == dayOfMonth) {
      return true;
    }
    int century = pair(text, 0);
    int year = pair(text, 2);
    int month = pair(text, 5);
    int mark = text.at(4);
    if ((century | year | month | day) < 0 || (mark != '-' && mark != '/') || text.at(7) != mark) {
      return false;
    }
    midnight = LocalDate.of(century * 100 + year, month, day).toEpochDay() * SECONDS_PER_DAY;
    yearAndMonth = head;
    dayOfMonth = day;
    return true;
  }

  private boolean parseIsoTime(TextSlice text) {
    boolean hasSeconds = text.at(MINUTE_LENGTH) == ':';
    int hour = pair(text, 11);
    int minute = pair(text, 14);
    int second = hasSeconds ? pair(text, 17) : 0;
    boolean separated =
        (text.at(DATE_LENGTH) == ' ' || text.at(DATE_LENGTH) == 'T') && text.at(13) == ':';
    if (!separated || (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    epochSecond += (hour * 60L + minute) * 60 + second;
    // Without seconds, what looks like an offset may be the end of a range.
    if (!hasSeconds) {
      return text.length() == MINUTE_LENGTH;
    }
    int at = parseFraction(text, TIME_LENGTH);
    zoned = at < text.length();
    return !zoned || parseOffset(text, at);
  }

  private boolean parseOffset(TextSlice text, int from) {
    int at = text.at(from) == ' ' ? from + 1 : from;
    int sign = text.at(at);
    if (sign != '+' && sign != '-') {
      return sign == 'Z' && at + 1 == text.length();
    }
    int last = text.at(at + 3) == ':' ? at + 4 : at + 3;
    int hours = pair(text, at + 1);
    int minutes = pair(text, last);
    epochSecond -= (sign == '-' ? -60L : 60L) * (hours * 60L + minutes);
    return (hours | minutes) >= 0 && hours < 18 && minutes < 60 && last + 2 == text.length();
  }

  private int parseFraction(TextSlice text, int from) {
    int at = from;
    if (text.at(at) == '.' && Numeral.isDigit(text.at(at + 1))) {
      at++;
      for (int unit = 100_000_000; unit > 0 && Numeral.isDigit(text.at(at)); unit /= 10) {
        nano += unit * (text.at(at++) - '0');
      }
    }
    return at;
  }

  private boolean parseOther(TextSlice text) {
    int end = text.start() + text.length();
    DateSpelling spelling = lastSpelling;
    if (spelling == null
        || !Arrays.equals(lastOther, 0, lastOther.length, text.bytes(), text.start(), end)) {
      spelling = DateSpelling.parse(text, order);
      if (spelling == null) {
        return false;
      }
      lastSpelling = spelling;
      lastOther = Arrays.copyOfRange(text.bytes(), text.start(), end);
    }
    LocalTime time = requireNonNullElse(spelling.time(), LocalTime.MIDNIGHT);
    epochSecond =
        spelling.date().toEpochSecond(time, requireNonNullElse(spelling.offset(), ZoneOffset.UTC));
    nano = time.get(ChronoField.NANO_OF_SECOND);
    timed = spelling.time() != null;
    zoned = spelling.offset() != null;
    ambiguous = spelling.ambiguous();
    return true;
  }

  /** Two digits as a number, or -1. */
  private static int pair(TextSlice text, int at) {
    int tens = text.at(at);
    int ones = text.at(at + 1);
    return Numeral.isDigit(tens) && Numeral.isDigit(ones) ? (tens - '0') * 10 + (ones - '0') : -1;
  }
}
