package io.tulip.ingest.infer;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.scalar.Domain;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What the numbers in one place have in common, and so which types hold them all. */
final class NumberSummary implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LONG_DIGITS = 19;
  private static final int EXACT_IN_FLOAT = 1 << 24;
  private static final ScalarType DOUBLE = ScalarType.of(Kind.DOUBLE);

  private int wholeDigits;
  private int fractionDigits;
  private long min;
  private long max;
  private boolean longs = true;
  private boolean shortestDoubles = true;
  private boolean doubles = true;
  private boolean floats = true;

  /** Such a number tells nothing new, unless it is too large for every float to be exact. */
  boolean isWithinSeenIntegers(TextSlice text) {
    long value = longs && max != min ? Numeral.smallInteger(text) : Numeral.NOT_SMALL;
    return value != Numeral.NOT_SMALL && value >= min && value <= Math.min(max, EXACT_IN_FLOAT);
  }

  void observe(Numeral number) {
    wholeDigits = Math.max(wholeDigits, number.wholeDigits());
    fractionDigits = Math.max(fractionDigits, number.fractionDigits());
    longs = longs && number.isLong();
    if (longs) {
      min = Math.min(min, number.toLong());
      max = Math.max(max, number.toLong());
    }
    shortestDoubles = shortestDoubles && number.isDouble();
    doubles = shortestDoubles || (doubles && number.fitsDouble());
    floats = floats && number.fitsFloat();
  }

  void merge(NumberSummary other) {
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    longs &= other.longs;
    shortestDoubles &= other.shortestDoubles;
    doubles &= other.doubles;
    floats &= other.floats;
  }

  int wholeDigits() {
    return wholeDigits;
  }

  boolean fit(ScalarType type) {
    Domain domain = type.domain();
    return switch (domain.shape()) {
      case INTEGER -> longs && max <= domain.max() && min >= domain.min();
      case FLOATING -> type.equals(DOUBLE) ? doubles : floats;
      case DECIMAL ->
          fractionDigits <= type.scale() && wholeDigits <= type.precision() - type.scale();
      default -> false;
    };
  }

  /** The types that a new column may have, the plainest first. */
  List<ScalarType> candidates() {
    return Stream.of(
            Optional.of(ScalarType.BIGINT),
            Optional.of(DOUBLE).filter(unused -> shortestDoubles),
            decimal(ScalarType.BIGINT))
        .flatMap(Optional::stream)
        .toList();
  }

  /**
   * The plainest type that holds a column's values and these or, if there is none, most of these.
   *
   * @param storedFitDouble asks whether the bigints that are stored are all exact in a double
   */
  ScalarType widen(ScalarType present, BooleanSupplier storedFitDouble) {
    if (fit(present)) {
      return present;
    }
    if (present.shape() == Shape.FLOATING) {
      return DOUBLE;
    }
    Optional<ScalarType> decimal =
        decimal(present).filter(type -> fit(type) && Retypes.isExact(present, type));
    if (present.shape() == Shape.DECIMAL) {
      return decimal.orElse(present);
    }
    if (fit(ScalarType.BIGINT)) {
      return ScalarType.BIGINT;
    }
    boolean wantsDouble =
        fractionDigits > 0
            ? shortestDoubles || decimal.isEmpty()
            : shortestDoubles && decimal.isEmpty();
    return wantsDouble && (Retypes.isExact(present, DOUBLE) || storedFitDouble.getAsBoolean())
        ? DOUBLE
        : decimal.orElse(present);
  }

  /** With room for any bigint, and no more, so that a later day can still add digits. */
  private Optional<ScalarType> decimal(ScalarType least) {
    int scale = Math.max(fractionDigits, least.scale());
    int whole = Math.max(Math.max(wholeDigits, LONG_DIGITS), least.precision() - least.scale());
    return scale > DecimalDomain.MAX_DIGITS
        ? Optional.empty()
        : Optional.of(
            new ScalarType(Kind.DECIMAL, Math.min(whole + scale, DecimalDomain.MAX_DIGITS), scale));
  }
}
