package io.tulip.core.schema;

import io.tulip.core.Internal;

/** Which changes of type give every old value an exact new one. */
@Internal
public final class Retypes {
  private Retypes() {}

  /** Looks through arrays and maps, but not into structs, whose fields have links of their own. */
  public static boolean isExact(Type from, Type to) {
    if (from instanceof ScalarType a && to instanceof ScalarType b) {
      return a.equals(b) || b.domain().holdsAllOf(a.domain());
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
}
