package io.tulip.ingest.records;

import org.jspecify.annotations.Nullable;

/** Remembers what was found for the keys of one object, by their {@link Tape#keyNumber}. */
public final class KeyCache<T> {
  private static final int MAX_ENTRIES_PER_KEY = 32;

  // A key and then its value, for each slot.
  private @Nullable Object[] entries = new Object[2];

  /** Null unless this very String was remembered, as {@link Tape#name} mostly gives. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  public @Nullable T find(int number, String key) {
    int at = indexOf(number);
    return entries[at] == key ? (T) entries[at + 1] : null;
  }

  /** {@code keyCount} is how many keys the object has, which limits the size of the cache. */
  public void remember(int number, String key, T value, int keyCount) {
    if (entries[indexOf(number)] != null && entries.length < MAX_ENTRIES_PER_KEY * keyCount) {
      entries = new Object[2 * entries.length];
    }
    int at = indexOf(number);
    entries[at] = key;
    entries[at + 1] = value;
  }

  private int indexOf(int number) {
    return (2 * number) & (entries.length - 1);
  }
}
