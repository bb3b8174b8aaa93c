package io.tulip.core.scalar;

import io.tulip.core.TulipException;
import io.tulip.core.text.Numeral;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Numbers of so many digits, of which {@code scale} are after the point. */
public record DecimalDomain(int precision, int scale) implements ExactDomain {
  public static final int MAX_DIGITS = 38;

  /** A wider decimal is stored as bytes. */
  public static final int MAX_LONG_DIGITS = 18;

  private static final double BITS_PER_DIGIT = 3.3219;

  public DecimalDomain {
    if (precision < 1 || precision > MAX_DIGITS || scale < 0 || scale > precision) {
      throw new TulipException(
          "a decimal has 1 to 38 digits, and no more than that after the point");
    }
  }

  @Override
  public Shape shape() {
    return Shape.DECIMAL;
  }

  @Override
  public int wireType() {
    return isWide() ? Wire.BINARY : Wire.I64;
  }

  @Override
  public long max() {
    return isWide() ? Long.MAX_VALUE : Numeral.powerOfTen(precision) - 1;
  }

  @Override
  public long min() {
    return -max();
  }

  @Override
  public int wholeDigits() {
    return precision - scale;
  }

  @Override
  public boolean holds(BigDecimal value) {
    return value.precision() <= precision;
  }

  @Override
  public int uncheckedLength() {
    return -1;
  }

  @Override
  public int storedLength(byte[] bytes, int start, int length) {
    boolean isShort = length <= (int) (precision * BITS_PER_DIGIT) / Byte.SIZE;
    return length > 0 && (isShort || holds(new BigDecimal(new BigInteger(bytes, start, length))))
        ? length
        : -1;
  }

  @Override
  public boolean keepsOrder() {
    return !isWide();
  }

  @Override
  public Object fromBytes(byte[] stored) {
    return new BigDecimal(new BigInteger(stored), scale);
  }

  @Override
  public Object toStored(Object value) {
    return isWide()
        ? ((BigDecimal) value).unscaledValue().toByteArray()
        : ExactDomain.super.toStored(value);
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    return other instanceof ExactDomain exact
        && other.shape() != Shape.BOOLEAN
        && exact.wholeDigits() <= wholeDigits()
        && exact.scale() <= scale;
  }

  private boolean isWide() {
    return precision > MAX_LONG_DIGITS;
  }
}
