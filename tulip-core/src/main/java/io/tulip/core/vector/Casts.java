package io.tulip.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one of the {@link Scalars} becomes in another type. */
final class Casts {
  private Casts() {}

  /** The value in the new type if casting it back gives the original; else null. */
  static @Nullable Object reversibly(Object value, ScalarType from, ScalarType to) {
    Object cast = nearest(value, from, to);
    return cast != null && Objects.deepEquals(nearest(cast, to, from), value) ? cast : null;
  }

  /** The closest value that the new type has, or null if none is close. */
  static @Nullable Object nearest(Object value, ScalarType from, ScalarType to) {
    if (to.kind() == Kind.BINARY) {
      return value instanceof byte[] ? value : null;
    }
    if (from.kind() == Kind.BINARY) {
      return to.kind().isText() ? text(Spellings.spell(from, value).getBytes(UTF_8), to) : null;
    }
    if (to.kind().isText()) {
      return text(
          value instanceof byte[] utf8 ? utf8 : Spellings.spell(from, value).getBytes(UTF_8), to);
    }
    if (from.kind().isText()) {
      Object parsed = Spellings.parse(to.kind(), Spellings.spell(from, value));
      return parsed == null ? null : nearest(parsed, to, to);
    }
    if (value instanceof LocalDateTime time) {
      return to.kind().isTemporal() ? time.truncatedTo(unit(to)) : null;
    }
    return to.kind().isTemporal() ? null : number((Number) value, from, to);
  }

  private static byte @Nullable [] text(byte[] utf8, ScalarType to) {
    int length =
        to.kind() == Kind.CHAR ? Scalars.unpaddedLength(utf8, 0, utf8.length) : utf8.length;
    if (to.kind() != Kind.STRING && Scalars.characterCount(utf8, 0, length) > to.precision()) {
      return null;
    }
    return length == utf8.length ? utf8 : Arrays.copyOf(utf8, length);
  }

  private static ChronoUnit unit(ScalarType temporal) {
    return switch (temporal.precision()) {
      case 0 -> ChronoUnit.DAYS;
      case 3 -> ChronoUnit.MILLIS;
      case 6 -> ChronoUnit.MICROS;
      default -> ChronoUnit.NANOS;
    };
  }

  private static @Nullable Object number(Number value, ScalarType from, ScalarType to) {
    if (to.kind().isFloating()) {
      // BigDecimal's own conversions are not correctly rounded on every JDK.
      Object parsed =
          value instanceof BigDecimal exact
              ? Spellings.parse(to.kind(), exact.toPlainString())
              : value;
      double number = (Double) requireNonNull(parsed);
      return to.kind() == Kind.FLOAT ? (double) (float) number : number;
    }
    if (value instanceof BigDecimal exact) {
      return exactNumber(exact, to);
    }
    double number = value.doubleValue();
    if (!Double.isFinite(number)) {
      return null;
    }
    // A fraction means what it prints as: 0.1, not 0.1000000000000000055.
    boolean whole = number == Math.rint(number);
    return exactNumber(
        whole ? new BigDecimal(number) : new BigDecimal(Spellings.spell(from, number)), to);
  }

  private static @Nullable BigDecimal exactNumber(BigDecimal value, ScalarType to) {
    BigDecimal scaled = value.setScale(to.scale(), RoundingMode.HALF_UP);
    int bits = scaled.unscaledValue().bitLength();
    boolean fits =
        switch (to.kind()) {
          case BOOLEAN -> scaled.signum() >= 0 && bits <= 1;
          case TINYINT -> bits < Byte.SIZE;
          case SMALLINT -> bits < Short.SIZE;
          case INT -> bits < Integer.SIZE;
          case BIGINT -> bits < Long.SIZE;
          default -> scaled.precision() <= to.precision();
        };
    return fits ? scaled : null;
  }
}
