package io.tulip.core.schema;

import io.tulip.core.schema.ScalarType.Kind;

/** Which changes of type give every old value an exact new one. */
public final class Retypes {
  private Retypes() {}

  /** Looks through arrays and maps, but not into structs, whose fields have links of their own. */
  public static boolean isExact(Type from, Type to) {
    if (from instanceof ScalarType a && to instanceof ScalarType b) {
      return a.equals(b) || isWidening(a, b);
    }
    if (from instanceof ArrayType a && to instanceof ArrayType b) {
      return (b.nullable() || !a.nullable()) && isExact(a.element(), b.element());
    }
    if (from instanceof MapType a && to instanceof MapType b) {
      return (b.nullable() || !a.nullable())
          && isExact(a.key(), b.key())
          && isExact(a.value(), b.value());
    }
    return from instanceof StructType && to instanceof StructType;
  }

  /** Why a retype is not exact, in words that follow "because". */
  static String obstacle(Type from, Type to) {
    if (from instanceof ContainerType a
        && to instanceof ContainerType b
        && a.parts().size() == b.parts().size()) {
      for (int i = 0; i < a.parts().size(); i++) {
        if (!isExact(a.parts().get(i).type(), b.parts().get(i).type())) {
          return obstacle(a.parts().get(i).type(), b.parts().get(i).type());
        }
      }
      return "old rows may hold NULL there";
    }
    return "not every %s has an exact %s".formatted(from.brief(), to.brief());
  }

  private static boolean isWidening(ScalarType from, ScalarType to) {
    Kind kind = from.kind();
    return switch (to.kind()) {
      case SMALLINT, INT, BIGINT -> kind.isInteger() && wholeDigits(from) <= wholeDigits(to);
      case FLOAT -> kind == Kind.TINYINT || kind == Kind.SMALLINT;
      case DOUBLE -> kind == Kind.FLOAT || (kind.isInteger() && kind != Kind.BIGINT);
      case DECIMAL ->
          (kind.isInteger() || kind == Kind.DECIMAL)
              && wholeDigits(from) <= wholeDigits(to)
              && from.scale() <= to.scale();
      case STRING -> kind != Kind.BINARY;
      case VARCHAR ->
          (kind == Kind.VARCHAR || kind == Kind.CHAR) && from.precision() <= to.precision();
      // Not from varchar: a char has no trailing spaces.
      case CHAR -> kind == Kind.CHAR && from.precision() <= to.precision();
      case BINARY -> kind.isText();
      case TIMESTAMP -> kind.isTemporal() && from.precision() <= to.precision();
      case BOOLEAN, TINYINT, DATE -> false;
    };
  }

  private static int wholeDigits(ScalarType number) {
    return switch (number.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      default -> number.precision() - number.scale();
    };
  }
}
