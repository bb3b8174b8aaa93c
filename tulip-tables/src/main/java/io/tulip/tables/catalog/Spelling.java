package io.tulip.tables.catalog;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How a table's partition columns spell their values: an int has no partition 07 beside 7. */
public interface Spelling extends Serializable {
  /** For columns that are strings. */
  Spelling AS_GIVEN = (key, value) -> value;

  /** Null if the column at this position cannot hold the value. */
  @Nullable String spell(int key, String value);
}
