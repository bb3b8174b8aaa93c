package io.tulip.ingest.records;

import org.jspecify.annotations.Nullable;

/** Says which keys to leave out of a value, at any depth. It looks through arrays. */
public interface KeyFilter {
  /** The filter for the value of a key, whose kind is the tape's. Null to leave the key out. */
  @Nullable KeyFilter inside(String key, int kind);

  /** Whether text that could not be parsed may have a key to leave out. */
  boolean isMentionedIn(String text);
}
