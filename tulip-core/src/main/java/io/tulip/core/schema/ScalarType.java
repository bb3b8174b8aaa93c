package io.tulip.core.schema;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.BinaryDomain;
import io.tulip.core.scalar.BooleanDomain;
import io.tulip.core.scalar.DateDomain;
import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.scalar.Domain;
import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.scalar.IntegerDomain;
import io.tulip.core.scalar.Shape;
import io.tulip.core.scalar.TextDomain;
import io.tulip.core.scalar.TimestampDomain;
import io.tulip.core.wire.Wire;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A type without parts.
 *
 * @param precision a decimal's digits, a timestamp's fractional digits, or a text's characters
 */
public record ScalarType(Kind kind, int precision, int scale) implements Type, Serializable {
  /** Ends the message that refuses a type. */
  public static final String SUPPORTED =
      Arrays.stream(Kind.values())
          .map(kind -> kind.name().toLowerCase(Locale.ROOT))
          .collect(Collectors.joining(", ", "use ", ", array, map or struct"));

  public static final ScalarType SMALLINT = of(Kind.SMALLINT);
  public static final ScalarType INT = of(Kind.INT);
  public static final ScalarType BIGINT = of(Kind.BIGINT);
  public static final ScalarType STRING = of(Kind.STRING);
  public static final ScalarType TIMESTAMP = timestamp(9);

  /** Named as in SQL. Each has the {@link Domain} that knows its values. */
  public enum Kind {
    BOOLEAN(new BooleanDomain()),
    TINYINT(new IntegerDomain(Wire.I8)),
    SMALLINT(new IntegerDomain(Wire.I16)),
    INT(new IntegerDomain(Wire.I32)),
    BIGINT(new IntegerDomain(Wire.I64)),
    FLOAT(new FloatingDomain(true)),
    DOUBLE(new FloatingDomain(false)),
    DECIMAL(DecimalDomain::new),
    STRING(TextDomain.UNBOUNDED),
    VARCHAR((characters, scale) -> TextDomain.bounded(characters, false)),
    CHAR((characters, scale) -> TextDomain.bounded(characters, true)),
    BINARY(new BinaryDomain()),
    DATE(new DateDomain()),
    TIMESTAMP((digits, scale) -> new TimestampDomain(digits));

    /** Fails for a size that the kind does not have. */
    private interface Sizes {
      Domain domain(int precision, int scale);
    }

    @SuppressWarnings("ImmutableEnumChecker") // Domains are records of primitives.
    private final Sizes sizes;

    Kind(Sizes sizes) {
      this.sizes = sizes;
    }

    Kind(Domain only) {
      this(
          (precision, scale) -> {
            if (precision != 0 || scale != 0) {
              throw new TulipException("this type takes no size");
            }
            return only;
          });
    }
  }

  public ScalarType {
    var unused = kind.sizes.domain(precision, scale);
  }

  public static ScalarType of(Kind kind) {
    return new ScalarType(kind, 0, 0);
  }

  public static ScalarType timestamp(int fractionalDigits) {
    return new ScalarType(Kind.TIMESTAMP, fractionalDigits, 0);
  }

  public Domain domain() {
    return kind.sizes.domain(precision, scale);
  }

  public Shape shape() {
    return domain().shape();
  }

  @Override
  public int wireType() {
    return domain().wireType();
  }

  /** A decimal whose unscaled value may not fit a long. */
  public boolean isWideDecimal() {
    return kind == Kind.DECIMAL && precision > DecimalDomain.MAX_LONG_DIGITS;
  }

  /** A timestamp that needs two numbers: microseconds, and the nanoseconds beyond them. */
  public boolean isNanoTimestamp() {
    return kind == Kind.TIMESTAMP && precision == 9;
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    if (kind == Kind.DECIMAL) {
      return name + "(" + precision + "," + scale + ")";
    }
    return precision == 0 || isNanoTimestamp() ? name : name + "(" + precision + ")";
  }
}
