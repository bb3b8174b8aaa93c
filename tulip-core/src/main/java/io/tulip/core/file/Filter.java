package io.tulip.core.file;

import java.io.Serializable;
import java.util.List;

/**
 * A condition that every wanted row meets. It only lets a scan skip blocks: the engine still tests
 * each row. There is no NOT; push it down to the leaves.
 */
public sealed interface Filter extends Serializable {
  /** Rules nothing out. Stands in for any condition that cannot be put here. */
  Filter ANY = new And(List.of());

  /** True where all are. */
  record And(List<Filter> all) implements Filter {}

  /** True where one is. */
  record Or(List<Filter> any) implements Filter {}

  /** IS NULL, or IS NOT NULL. */
  record Nullness(String column, boolean isNull) implements Filter {}

  /** Compares a column with one of the {@link Scalars}, of the column's own kind. */
  record Comparison(String column, Operator operator, Object literal) implements Filter {}

  /** How the column stands to the literal. */
  enum Operator {
    LESS,
    LESS_OR_EQUAL,
    EQUAL,
    NOT_EQUAL,
    GREATER_OR_EQUAL,
    GREATER;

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
