package io.tulip.core.scalar;

import io.tulip.core.text.Numeral;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A type whose values are BigDecimals of one scale. */
interface ExactDomain extends Domain {
  /** The most digits that a value has before the point. */
  int wholeDigits();

  default int scale() {
    return 0;
  }

  /** For a value of this scale. */
  default boolean holds(BigDecimal value) {
    BigInteger unscaled = value.unscaledValue();
    return unscaled.bitLength() < Long.SIZE
        && unscaled.longValue() >= min()
        && unscaled.longValue() <= max();
  }

  @Override
  default Object fromLong(long stored) {
    return BigDecimal.valueOf(stored, scale());
  }

  @Override
  default Object toStored(Object value) {
    return ((BigDecimal) value).unscaledValue().longValueExact();
  }

  @Override
  default String spell(Object value) {
    return ((BigDecimal) value).toPlainString();
  }

  @Override
  default @Nullable Object parse(String text) {
    return Numeral.of(text)
        .filter(
            number ->
                Math.max(number.wholeDigits(), number.fractionDigits()) <= DecimalDomain.MAX_DIGITS)
        .map(Numeral::toBigDecimal)
        .orElse(null);
  }

  @Override
  default @Nullable Object round(Object value, Domain from) {
    BigDecimal exact;
    if (value instanceof BigDecimal given) {
      exact = given;
    } else if (value instanceof Double number && Double.isFinite(number)) {
      // A fraction means what it prints as: 0.1, not 0.1000000000000000055.
      boolean isWhole = number == Math.rint(number);
      exact = isWhole ? new BigDecimal(number) : new BigDecimal(from.spell(number));
    } else {
      return null;
    }
    BigDecimal scaled = exact.setScale(scale(), RoundingMode.HALF_UP);
    return holds(scaled) ? scaled : null;
  }
}
