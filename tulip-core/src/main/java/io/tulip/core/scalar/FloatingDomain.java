package io.tulip.core.scalar;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Doubles or, if {@code isSingle}, those that a float holds. Both are stored as a double's bits.
 */
public record FloatingDomain(boolean isSingle) implements Domain {
  @Override
  public Shape shape() {
    return Shape.FLOATING;
  }

  @Override
  public int wireType() {
    return Wire.DOUBLE;
  }

  @Override
  public Object fromLong(long stored) {
    return narrowed(Double.longBitsToDouble(stored));
  }

  @Override
  public Object toStored(Object value) {
    return Double.doubleToLongBits((Double) value);
  }

  /** Double.toString is not always the shortest spelling before JDK 19; Jackson's is. */
  @Override
  public String spell(Object value) {
    double number = (Double) value;
    return isSingle
        ? NumberOutput.toString((float) number, true)
        : NumberOutput.toString(number, true);
  }

  @Override
  public @Nullable Object parse(String text) {
    if (Numeral.isNonFinite(new TextSlice().set(text))) {
      return Double.valueOf(text);
    }
    return Numeral.of(text)
        .map(number -> isSingle ? number.toFloat() : number.toDouble())
        .orElse(null);
  }

  @Override
  public @Nullable Object round(Object value, Domain from) {
    // BigDecimal's own conversions are not correctly rounded on every JDK.
    Object number = value instanceof BigDecimal exact ? parse(exact.toPlainString()) : value;
    return number instanceof Double wide ? narrowed(wide) : null;
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    return other.shape() == Shape.INTEGER
        ? other.max() <= (isSingle ? Short.MAX_VALUE : Integer.MAX_VALUE)
        : other.shape() == Shape.FLOATING && !isSingle;
  }

  private Double narrowed(double value) {
    return isSingle ? (double) (float) value : value;
  }
}
