package io.tulip.core.scalar;

import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** False and true, as 0 and 1. */
public record BooleanDomain() implements ExactDomain {
  @Override
  public Shape shape() {
    return Shape.BOOLEAN;
  }

  @Override
  public int wireType() {
    return Wire.BOOL;
  }

  @Override
  public long min() {
    return 0;
  }

  @Override
  public int wholeDigits() {
    return 1;
  }

  @Override
  public String spell(Object value) {
    return ((BigDecimal) value).signum() == 0 ? "FALSE" : "TRUE";
  }

  @Override
  public @Nullable Object parse(String text) {
    return text.equals("TRUE") ? BigDecimal.ONE : text.equals("FALSE") ? BigDecimal.ZERO : null;
  }
}
