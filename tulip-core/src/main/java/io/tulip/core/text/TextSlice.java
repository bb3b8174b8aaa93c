package io.tulip.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.wire.Bytes;

/** A movable window on UTF-8 bytes, so that reading a value allocates nothing. */
public final class TextSlice {
  private static final int QUOTED_CHARACTERS = 60;

  private byte[] bytes = Bytes.EMPTY;
  private int start;
  private int length;

  public TextSlice set(byte[] bytes, int start, int length) {
    // Storing a reference costs a garbage-collector barrier, and it rarely changes.
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.start = start;
    this.length = length;
    return this;
  }

  public TextSlice set(String text) {
    byte[] utf8 = text.getBytes(UTF_8);

    return set(utf8, 0, utf8.length);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int length() {
    return length;
  }

  public int characterCount() {
    return Utf8.characterCount(bytes, start, length);
  }

  /** Zero past the end, which spares parsers a check. */
  public int at(int index) {
    return index < length ? bytes[start + index] : 0;
  }

  /** Narrows the window to what lies between leading and trailing spaces. */
  public TextSlice strip() {
    while (length > 0 && bytes[start] == ' ') {
      start++;
      length--;
    }
    return stripTrailing();
  }

  public TextSlice stripTrailing() {
    length = Utf8.unpaddedLength(bytes, start, length);
    return this;
  }

  /** Whether this is a word of lower-case ASCII letters, in any case. */
  public boolean isWord(String word) {
    int matched = 0;
    while (matched < word.length() && (at(matched) | 0x20) == word.charAt(matched)) {
      matched++;
    }
    return matched == word.length() && matched == length;
  }

  /** For messages. */
  public String quoted() {
    String text = toString();
    return text.length() > QUOTED_CHARACTERS
        ? "'" + text.substring(0, QUOTED_CHARACTERS) + "...'"
        : "'" + text + "'";
  }

  @Override
  public String toString() {
    return new String(bytes, start, length, UTF_8);
  }
}
