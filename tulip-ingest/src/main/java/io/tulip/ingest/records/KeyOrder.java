package io.tulip.ingest.records;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was found for the key at each position of an object. A log's objects mostly have
 * the same keys in the same order, so this spares most lookups by name.
 */
public final class KeyOrder<T> {
  private static final int MAX_POSITIONS = 1 << 10;

  // A key and then its value, for each position.
  private @Nullable Object[] entries = {};

  /** Null unless this very String was remembered there, as {@link Tape#name} mostly gives. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  public @Nullable T find(int position, String key) {
    return 2 * position < entries.length && entries[2 * position] == key
        ? (T) entries[2 * position + 1]
        : null;
  }

  public void remember(int position, String key, T value) {
    if (position < MAX_POSITIONS) {
      if (2 * position >= entries.length) {
        entries = Arrays.copyOf(entries, 4 * position + 2);
      }
      entries[2 * position] = key;
      entries[2 * position + 1] = value;
    }
  }
}
