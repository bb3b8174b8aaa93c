package io.tulip.core.storage;

import io.tulip.core.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a file.
 *
 * @param mode as in {@code rw-r-----}
 */
@Internal
public record Access(String owner, String group, String mode) {
  /** Null if everyone may read the file. */
  public @Nullable Access restriction() {
    return mode.charAt("rwxrwx".length()) == 'r' ? null : this;
  }
}
