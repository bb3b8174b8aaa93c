package io.tulip.core.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.Wire;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** UTF-8 of at most so many characters. If {@code isPadded}, trailing spaces do not count. */
public record TextDomain(int maxCharacters, boolean isPadded) implements Domain {
  public static final TextDomain UNBOUNDED = new TextDomain(Integer.MAX_VALUE, false);

  public static TextDomain bounded(int maxCharacters, boolean isPadded) {
    if (maxCharacters < 1 || maxCharacters > (isPadded ? 255 : 65_535)) {
      throw new TulipException(
          isPadded ? "a char has 1 to 255 characters" : "a varchar has 1 to 65535 characters");
    }
    return new TextDomain(maxCharacters, isPadded);
  }

  @Override
  public Shape shape() {
    return Shape.TEXT;
  }

  @Override
  public int wireType() {
    return Wire.BINARY;
  }

  @Override
  public int uncheckedLength() {
    return isPadded ? 0 : maxCharacters;
  }

  @Override
  public int storedLength(byte[] bytes, int start, int length) {
    int kept = isPadded ? Utf8.unpaddedLength(bytes, start, length) : length;
    return kept <= maxCharacters || Utf8.characterCount(bytes, start, kept) <= maxCharacters
        ? kept
        : -1;
  }

  /** Other writers may store the padding. */
  @Override
  public boolean keepsOrder() {
    return !isPadded;
  }

  @Override
  public String spell(Object value) {
    return new String((byte[]) value, UTF_8);
  }

  @Override
  public Object parse(String text) {
    return text.getBytes(UTF_8);
  }

  @Override
  public @Nullable Object round(Object value, Domain from) {
    byte[] utf8 = from.shape() == Shape.TEXT ? (byte[]) value : from.spell(value).getBytes(UTF_8);
    int length = storedLength(utf8, 0, utf8.length);
    return length < 0 ? null : length == utf8.length ? utf8 : Arrays.copyOf(utf8, length);
  }

  @Override
  public boolean holdsAllOf(Domain other) {
    if (equals(UNBOUNDED)) {
      return other.shape() != Shape.BINARY;
    }
    // A char would lose a varchar's trailing spaces.
    return other instanceof TextDomain text
        && text.maxCharacters <= maxCharacters
        && (text.isPadded || !isPadded);
  }
}
