package io.tulip.core.vector;

import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a vector of one type into a vector of another. A value with no exact counterpart becomes
 * NULL. An instance reuses its result, which may also be its argument.
 */
public interface Conversion {
  Vector apply(Vector source);

  /** Structs pass as they are: their fields are converted by their own links. */
  static Conversion between(Type from, Type to) {
    if (from.sameShape(to)) {
      return source -> source;
    }
    if (from instanceof ScalarType a && to instanceof ScalarType b) {
      return betweenScalars(a, b);
    }
    if (from instanceof ContainerType a
        && to instanceof ContainerType b
        && a.parts().size() == b.parts().size()) {
      return new ContainerConversion(a, b);
    }
    Vector nothing = Vector.of(to);
    return source -> {
      nothing.fillNulls(source.size);
      return nothing;
    };
  }

  private static Conversion betweenScalars(ScalarType from, ScalarType to) {
    if (!Retypes.isExact(from, to)) {
      Conversion checked =
          valueByValue(from, to, value -> to.domain().exactly(value, from.domain()));
      return from.equals(ScalarType.BIGINT) && to.kind() == ScalarType.Kind.DOUBLE
          ? new Widening.SmallToDouble(checked)
          : checked;
    }
    boolean fromLong = Wire.isInteger(from.wireType());
    if (to.shape() == Shape.DECIMAL && !to.isWideDecimal() && to.scale() > from.scale()) {
      long factor = BigInteger.TEN.pow(to.scale() - from.scale()).longValueExact();
      return new Widening.Scaled(factor);
    }
    if (to.shape() == Shape.FLOATING && fromLong) {
      return new Widening.ToDouble();
    }
    if (to.isNanoTimestamp() && from.equals(ScalarType.timestamp(6))) {
      return new Widening.ToNanos();
    }
    boolean sameBits =
        switch (to.shape()) {
          case DECIMAL -> to.scale() == from.scale() && fromLong != to.isWideDecimal();
          case TEXT -> from.shape() == Shape.TEXT;
          case TIMESTAMP -> false;
          default -> true;
        };
    return sameBits
        ? source -> source
        : valueByValue(from, to, value -> to.domain().nearest(value, from.domain()));
  }

  private static Conversion valueByValue(
      ScalarType from, ScalarType to, Function<Object, @Nullable Object> cast) {
    Vector result = Vector.of(to);
    return source -> {
      result.fillNulls(source.size);
      for (int i = 0; i < source.size; i++) {
        Object value = source.isNull(i) ? null : cast.apply(Scalars.read(from.domain(), source, i));
        if (value != null) {
          Scalars.write(to.domain(), result, i, value);
        }
      }
      return result;
    };
  }
}
