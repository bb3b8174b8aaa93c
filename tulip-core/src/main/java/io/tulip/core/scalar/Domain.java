package io.tulip.core.scalar;

import io.tulip.core.wire.Wire;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one scalar type knows of its values: how they are stored, which are legal, how they are
 * spelled and parsed, and which other types' values it holds.
 *
 * <p>A <em>stored</em> value is what a file or a row has: a long, or bytes. Where speed does not
 * matter, a value is an object: a BigDecimal for booleans (0 or 1), integers and decimals; a
 * Double; a byte[] for text and binary; or a LocalDateTime.
 */
public interface Domain {
  Shape shape();

  int wireType();

  /** The greatest stored long that is legal, where the wire type is an integer's. */
  default long max() {
    return Wire.maxInteger(wireType());
  }

  default long min() {
    return ~max();
  }

  /** Stored bytes of at most this length are legal as they are, whatever they hold. */
  default int uncheckedLength() {
    return Integer.MAX_VALUE;
  }

  /** How many of these bytes are stored, or -1 if they are no value of this type. */
  default int storedLength(byte[] bytes, int start, int length) {
    return length;
  }

  /** Whether stored values sort as the values do, so that a block's bounds mean something. */
  default boolean keepsOrder() {
    return true;
  }

  /** For a type that is stored as a long; for a nanosecond timestamp, its microseconds. */
  default Object fromLong(long stored) {
    throw new UnsupportedOperationException(this + " is stored as bytes");
  }

  default Object fromBytes(byte[] stored) {
    return stored;
  }

  /** A Long or a byte[]. Null for a value that is too far away for the type's long. */
  default @Nullable Object toStored(Object value) {
    return value;
  }

  /** The way that Hive's casts spell it. The format's specification fixes these. */
  String spell(Object value);

  /**
   * Reads at least what {@link #spell} writes. The result may need {@linkplain #round rounding}.
   */
  @Nullable Object parse(String text);

  /** The closest value of this type to one of another, or null if none is close. */
  @Nullable Object round(Object value, Domain from);

  /** Whether every value of a different type has an exact one in this. */
  default boolean holdsAllOf(Domain other) {
    return false;
  }

  /** As {@link #round}, but text is parsed. */
  default @Nullable Object nearest(Object value, Domain from) {
    if (from.shape() != Shape.TEXT || takesTextAsItIs()) {
      return round(value, from);
    }
    Object parsed = parse(from.spell(value));
    return parsed == null ? null : round(parsed, this);
  }

  /** The value in this type, if casting it back gives the original; else null. */
  default @Nullable Object exactly(Object value, Domain from) {
    Object cast = nearest(value, from);
    return cast != null && Objects.deepEquals(from.nearest(cast, this), value) ? cast : null;
  }

  private boolean takesTextAsItIs() {
    return shape() == Shape.TEXT || shape() == Shape.BINARY;
  }
}
