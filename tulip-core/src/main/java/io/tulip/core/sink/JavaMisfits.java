package io.tulip.core.sink;

import io.tulip.core.TulipException;
import org.jspecify.annotations.Nullable;

/** What is said of a Java value or type that does not suit a field. */
public final class JavaMisfits {
  private static final int QUOTED_CHARACTERS = 60;

  private JavaMisfits() {}

  public static <T> T expect(Slot slot, Class<T> javaType, Object value) {
    if (!javaType.isInstance(value)) {
      throw wrongClass(slot, javaType.getSimpleName(), value);
    }
    return javaType.cast(value);
  }

  static TulipException wrongClass(Slot slot, String expected, Object value) {
    return new TulipException(
        "%s is %s and takes %s, not %s"
            .formatted(slot, slot.type().brief(), expected, value.getClass().getSimpleName()));
  }

  public static TulipException cannotHold(Slot slot, Object value) {
    return new TulipException(
        "%s is %s, which cannot hold %s exactly; change the value, or widen the field"
            .formatted(slot, slot.type().brief(), quote(value)));
  }

  public static TulipException cannotBind(Slot slot, String declared) {
    return new TulipException(
        "%s is %s, which does not bind to %s; change one of them"
            .formatted(slot, slot.type().brief(), declared));
  }

  /** For a value in a row that the declared type has no room for. */
  public static TulipException cannotRead(Slot slot, @Nullable Object value, String declared) {
    return new TulipException(
        "%s holds %s, which %s cannot; declare a type that can"
            .formatted(slot, value == null ? "NULL" : quote(value), declared));
  }

  private static String quote(Object value) {
    String text = value.toString();
    return text.length() > QUOTED_CHARACTERS ? text.substring(0, QUOTED_CHARACTERS) + "..." : text;
  }
}
