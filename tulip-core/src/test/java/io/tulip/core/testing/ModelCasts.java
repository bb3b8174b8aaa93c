package io.tulip.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The spec's scalar conversions, value by value, sharing no code with the product's. */
public final class ModelCasts {
  private ModelCasts() {}

  /** The value in another type, or null unless converting it back gives the original. */
  public static Object convert(Object value, ScalarType from, ScalarType to) {
    Object there = cast(value, to);
    return there != null && value.equals(cast(there, from)) ? there : null;
  }

  static ChronoUnit unit(int digits) {
    return digits == 3 ? ChronoUnit.MILLIS : digits == 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
  }

  private static Object cast(Object value, ScalarType to) {
    if (to.shape() == Shape.TEXT) {
      String text = to.kind() == Kind.CHAR ? spell(value).replaceFirst(" +\\z", "") : spell(value);
      return to.kind() == Kind.STRING || text.codePoints().count() <= to.precision() ? text : null;
    }
    if (value instanceof ByteBuffer) {
      return to.kind() == Kind.BINARY ? value : null;
    }
    if (to.kind() == Kind.BINARY) {
      return value instanceof String text ? ByteBuffer.wrap(text.getBytes(UTF_8)) : null;
    }
    try {
      return to.kind() == Kind.DATE || to.kind() == Kind.TIMESTAMP
          ? time(value, to)
          : number(value, to);
    } catch (NumberFormatException | ArithmeticException | DateTimeException misfit) {
      return null;
    }
  }

  private static Object time(Object value, ScalarType to) {
    String text = spell(value).replace(' ', 'T');
    LocalDateTime time = LocalDateTime.parse(text.contains("T") ? text : text + "T00:00");
    return to.kind() == Kind.DATE ? time.toLocalDate() : time.truncatedTo(unit(to.precision()));
  }

  private static Object number(Object value, ScalarType to) {
    String text = value instanceof Boolean flag ? (flag ? "1" : "0") : spell(value);
    Number floating = value instanceof Float || value instanceof Double ? (Number) value : null;
    if (to.kind() == Kind.FLOAT) {
      return floating != null ? floating.floatValue() : Float.parseFloat(text);
    }
    if (to.kind() == Kind.DOUBLE) {
      return floating != null ? floating.doubleValue() : Double.parseDouble(text);
    }
    if (to.kind() == Kind.BOOLEAN && value instanceof String) {
      return text.equals("TRUE");
    }
    boolean whole = floating != null && floating.doubleValue() % 1 == 0;
    BigDecimal exact = whole ? new BigDecimal(floating.doubleValue()) : new BigDecimal(text);
    BigDecimal scaled = exact.setScale(to.scale(), RoundingMode.HALF_UP);
    return switch (to.kind()) {
      case BOOLEAN -> scaled.signum() != 0;
      case TINYINT -> (long) scaled.byteValueExact();
      case SMALLINT -> (long) scaled.shortValueExact();
      case INT -> (long) scaled.intValueExact();
      case BIGINT -> scaled.longValueExact();
      default -> scaled.precision() <= to.precision() ? scaled : null;
    };
  }

  private static String spell(Object value) {
    if (value instanceof Float || value instanceof Double) {
      return spellFloating((Number) value);
    }
    if (value instanceof LocalDateTime time) {
      return "%s %tT.%<tN".formatted(time.toLocalDate(), time).replaceFirst("\\.?0*$", "");
    }
    if (value instanceof ByteBuffer bytes) {
      return new String(bytes.array(), UTF_8);
    }
    if (value instanceof Boolean flag) {
      return flag ? "TRUE" : "FALSE";
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  private static String spellFloating(Number value) {
    double number = value.doubleValue();
    if (!Double.isFinite(number) || number == 0) {
      return Double.toString(number);
    }
    BigDecimal digits = shortest(value).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    boolean plain = exponent >= -3 && exponent < 7;
    String text =
        (plain ? digits : digits.movePointLeft(exponent).stripTrailingZeros()).toPlainString();
    return text + (text.contains(".") ? "" : ".0") + (plain ? "" : "E" + exponent);
  }

  private static BigDecimal shortest(Number value) {
    for (int digits = 2; ; digits++) {
      for (RoundingMode mode :
          List.of(RoundingMode.HALF_EVEN, RoundingMode.UP, RoundingMode.DOWN)) {
        BigDecimal rounded = new BigDecimal(value.doubleValue(), new MathContext(digits, mode));
        String text = rounded.toString();
        if (value.doubleValue()
            == (value instanceof Float ? Float.parseFloat(text) : Double.parseDouble(text))) {
          return rounded;
        }
      }
    }
  }
}
