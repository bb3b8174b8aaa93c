package io.tulip.core.file;

import io.tulip.core.vector.JavaValues;
import java.io.Serializable;
import java.util.List;

/**
 * A condition on top-level columns. A {@link TulipReader} gives only the rows that meet it, while
 * an engine's scan uses it just to skip blocks. As in SQL, a NULL meets no comparison. There is no
 * NOT; push it down to the leaves.
 */
public sealed interface Filter extends Serializable {
  /** Rules nothing out. Stands in for any condition that cannot be put here. */
  Filter ANY = new And(List.of());

  /** Compares a column with a number, a String, a Boolean, a byte[], a LocalDate or an Instant. */
  static Filter compare(String column, Operator operator, Object value) {
    return new Comparison(column, operator, JavaValues.toScalar(value));
  }

  /** True where all are. */
  record And(List<Filter> all) implements Filter {}

  /** True where one is. */
  record Or(List<Filter> any) implements Filter {}

  /** IS NULL, or IS NOT NULL. */
  record Nullness(String column, boolean isNull) implements Filter {}

  /** Made by {@link #compare}. The literal is an object of the column's domain. */
  record Comparison(String column, Operator operator, Object literal) implements Filter {}

  /** How the column stands to the literal. */
  enum Operator {
    LESS,
    LESS_OR_EQUAL,
    EQUAL,
    NOT_EQUAL,
    GREATER_OR_EQUAL,
    GREATER;

    /**
     * {@code min} and {@code max} say how the least and the greatest value compare to the literal.
     */
    boolean admits(int min, int max) {
      return switch (this) {
        case LESS -> min < 0;
        case LESS_OR_EQUAL -> min <= 0;
        case EQUAL -> min <= 0 && max >= 0;
        case NOT_EQUAL -> min != 0 || max != 0;
        case GREATER_OR_EQUAL -> max >= 0;
        case GREATER -> max > 0;
      };
    }

    public Operator negated() {
      return switch (this) {
        case LESS -> GREATER_OR_EQUAL;
        case LESS_OR_EQUAL -> GREATER;
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case GREATER_OR_EQUAL -> LESS;
        case GREATER -> LESS_OR_EQUAL;
      };
    }

    /** The operator with its two sides swapped. */
    public Operator mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case EQUAL, NOT_EQUAL -> this;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        case GREATER -> LESS;
      };
    }
  }
}
