package io.tulip.core.scalar;

import io.tulip.core.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Any bytes. */
public record BinaryDomain() implements Domain {
  @Override
  public Shape shape() {
    return Shape.BINARY;
  }

  @Override
  public int wireType() {
    return Wire.BINARY;
  }

  @Override
  public String spell(Object value) {
    return TextDomain.UNBOUNDED.spell(value);
  }

  @Override
  public Object parse(String text) {
    return TextDomain.UNBOUNDED.parse(text);
  }

  @Override
  public @Nullable Object round(Object value, Domain from) {
    return value instanceof byte[] ? value : null;
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    return other.shape() == Shape.TEXT;
  }
}
