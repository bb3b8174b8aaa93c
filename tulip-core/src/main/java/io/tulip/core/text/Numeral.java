package io.tulip.core.text;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.tulip.core.wire.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A number as it was written, and which types hold it. One with a plus sign or a leading zero is a
 * label, such as a phone number or a postcode, and does not parse. Reused from value to value.
 */
public final class Numeral {
  public static final long NOT_SMALL = Long.MIN_VALUE;

  private static final int MAX_LENGTH = 1000;
  private static final int MAX_EXPONENT_DIGITS = 4;
  private static final int LONG_DIGITS = 18;
  // Any decimal of so many digits survives a trip through the type.
  private static final int DOUBLE_DIGITS = 15;
  private static final int FLOAT_DIGITS = 6;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private final TextSlice written = new TextSlice();

  private boolean negative;
  private long magnitude;
  private int digits;
  private int scale;
  private double nearestDouble;
  private boolean integer;
  // Set when there are too many digits for the magnitude.
  private @Nullable BigDecimal large;

  /** Empty if the text is no numeral. */
  public static Optional<Numeral> of(String text) {
    Numeral numeral = new Numeral();
    return numeral.parse(new TextSlice().set(text)) ? Optional.of(numeral) : Optional.empty();
  }

  /** The text must stay as it is while this numeral is in use. */
  public boolean parse(TextSlice text) {
    int start = text.start();
    int end = parseDigits(text.bytes(), start, start + text.length()) - start;
    if (end <= 0 || (end < text.length() && !parseExponent(text, end))) {
      return false;
    }
    finish(text.bytes(), start, text.length());
    return true;
  }

  /**
   * The value of an integer of up to eight characters, or {@link #NOT_SMALL} for any other text.
   * Most of a log's numbers are such, and this takes no loop.
   */
  public static long smallInteger(TextSlice text) {
    int length = text.length();
    if (length > Long.BYTES) {
      return NOT_SMALL;
    }
    long word = Bytes.loadLong(text.bytes(), text.start(), text.bytes().length);
    // 1 for a minus sign, found without a branch, which a column of both signs would mispredict.
    int sign = ((((int) word & 0xff) ^ '-') - 1) >>> 31;
    word >>>= sign * Byte.SIZE;
    int digits = length - sign;
    if (digits <= 0 || Digits.count(word) < digits || ((byte) word == '0' && length > 1)) {
      return NOT_SMALL;
    }
    return (Digits.value(word, digits) ^ -sign) + sign;
  }

  /** Reads all that may come before an exponent. Returns where that ends, or -1. */
  private int parseDigits(byte[] bytes, int start, int limit) {
    negative = start < limit && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    magnitude = 0;
    int point = appendDigits(bytes, first, limit);
    boolean zeroFirst = point > first && bytes[first] == '0';
    int end = point;
    if (point + 1 < limit && bytes[point] == '.' && isDigit(bytes[point + 1])) {
      end = appendDigits(bytes, point + 1, limit);
    }
    scale = Math.max(0, end - point - 1);
    digits = point - first + scale - (zeroFirst ? 1 : 0);
    // Only a floating type keeps the sign of -0.
    integer = end == point && !(negative && zeroFirst);
    return end == first || (zeroFirst && point - first > 1) || end - start > MAX_LENGTH ? -1 : end;
  }

  /** Adds a run of digits to the magnitude, eight at a time, and returns its end. */
  private int appendDigits(byte[] bytes, int from, int limit) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.loadLong(bytes, at, bytes.length);
      int count = Math.min(Digits.count(word), limit - at);
      if (count > 0) {
        magnitude = magnitude * POWERS_OF_TEN[count] + Digits.value(word, count);
      }
      if (count < Long.BYTES) {
        return at + count;
      }
    }
  }

  private void finish(byte[] bytes, int start, int length) {
    written.set(bytes, start, length);
    nearestDouble = Double.NaN;
    // One digit more cannot wrap past the sign bit, and random IDs mostly have that many.
    boolean fits = digits <= LONG_DIGITS || (digits == LONG_DIGITS + 1 && magnitude >= 0);
    large = fits ? null : new BigDecimal(written.toString());
  }

  /** Where a run of digits ends, which is its start if there are none. */
  public static int digitsEnd(byte[] bytes, int start, int limit) {
    for (int at = start; ; at += Long.BYTES) {
      int count = Digits.count(Bytes.loadLong(bytes, at, limit));
      if (count < Long.BYTES) {
        return at + count;
      }
    }
  }

  /** For an exponent of up to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Whether a number has an exponent without a sign, and nothing but digits before it. */
  public static boolean hasBareExponent(TextSlice number) {
    int at = 0;
    while (isDigit(number.at(at))) {
      at++;
    }
    return (number.at(at) | 0x20) == 'e' && isDigit(number.at(at + 1));
  }

  /** Whether this is NaN or an infinity, spelled as {@link Double#parseDouble} reads them. */
  public static boolean isNonFinite(TextSlice text) {
    int length = text.length();
    return length > 0
        && length <= "-Infinity".length()
        && !isDigit(text.at(length - 1))
        && switch (text.toString()) {
          case "NaN", "Infinity", "-Infinity" -> true;
          default -> false;
        };
  }

  /** Whether it was written without a point or an exponent, and a long holds it. */
  public boolean isLong() {
    return integer && (large == null || large.unscaledValue().bitLength() < Long.SIZE);
  }

  /** For a numeral that {@link #isLong}. */
  public long toLong() {
    return large != null ? large.longValue() : negative ? -magnitude : magnitude;
  }

  /** Whether {@link #unscaled} can give it with this scale, in at most this many digits. */
  public boolean isPlainly(int precision, int wantedScale) {
    return scale <= wantedScale && digits + wantedScale - scale <= Math.min(precision, LONG_DIGITS);
  }

  public long unscaled(int wantedScale) {
    return toLong() * POWERS_OF_TEN[wantedScale - scale];
  }

  public int wholeDigits() {
    return Math.max(0, digits - scale);
  }

  public int fractionDigits() {
    return Math.max(0, scale);
  }

  public BigDecimal toBigDecimal() {
    return large != null ? large : BigDecimal.valueOf(toLong(), scale);
  }

  /** The nearest double. */
  public double toDouble() {
    if (isShort()) {
      // Both operands are exact, so the quotient is correctly rounded.
      double unsigned = magnitude / (double) POWERS_OF_TEN[scale];
      return negative ? -unsigned : unsigned;
    }
    if (Double.isNaN(nearestDouble)) {
      nearestDouble = NumberInput.parseDouble(written.toString(), true);
    }
    return nearestDouble;
  }

  /** The nearest float. */
  public float toFloat() {
    return NumberInput.parseFloat(written.toString(), true);
  }

  /** Whether the nearest double prints as this number. */
  public boolean isDouble() {
    if (isShort()) {
      return true;
    }
    double nearest = toDouble();
    return Double.isFinite(nearest) && isEqualTo(NumberOutput.toString(nearest, true));
  }

  /** As {@link #isDouble}, or a double printed to more digits than it needs, as by %.17g. */
  public boolean fitsDouble() {
    return isShort() || isSurelyRounded() || isDouble() || isRounded(toDouble());
  }

  /**
   * Settles {@link #isRounded} for most doubles without big numbers: fma has no error of its own.
   */
  private boolean isSurelyRounded() {
    if (large != null || digits > LONG_DIGITS || scale < 0 || scale > LONG_DIGITS) {
      return false;
    }
    double high = (double) magnitude;
    double error =
        Math.fma(Math.abs(toDouble()), (double) POWERS_OF_TEN[scale], -high)
            - (double) (magnitude - (long) high);
    return Math.abs(error) < 0.49;
  }

  public boolean fitsFloat() {
    if (isShort() && digits <= FLOAT_DIGITS) {
      return true;
    }
    float nearest = toFloat();
    return Float.isFinite(nearest)
        && (isEqualTo(NumberOutput.toString(nearest, true)) || isRounded(nearest));
  }

  private boolean isShort() {
    return digits <= DOUBLE_DIGITS && scale >= 0 && scale <= LONG_DIGITS;
  }

  public boolean isEqualTo(String number) {
    return new BigDecimal(number).compareTo(toBigDecimal()) == 0;
  }

  private boolean isRounded(double binary) {
    return isRounded(binary, RoundingMode.HALF_UP);
  }

  /** Whether rounding a double to as many digits as were written gives this number. */
  public boolean isRounded(double binary, RoundingMode mode) {
    BigDecimal written = toBigDecimal();
    return Double.isFinite(binary)
        && new BigDecimal(binary)
                .round(new MathContext(written.precision(), mode))
                .compareTo(written)
            == 0;
  }

  private boolean parseExponent(TextSlice text, int from) {
    int sign = text.at(from + 1);
    int first = sign == '-' || sign == '+' ? from + 2 : from + 1;
    int at = first;
    int exponent = 0;
    for (; at < first + MAX_EXPONENT_DIGITS && isDigit(text.at(at)); at++) {
      exponent = exponent * 10 + (text.at(at) - '0');
    }
    integer = false;
    scale += sign == '-' ? exponent : -exponent;
    return (text.at(from) | 0x20) == 'e' && at > first && at == text.length();
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
