package io.tulip.serde.row;

import io.tulip.core.TulipException;
import io.tulip.core.sink.Slot;

/** What Hive's and Spark's users are told of a value that a column refuses. */
public final class ColumnMisfits {
  private ColumnMisfits() {}

  public static TulipException cannotHold(Slot slot, Object value) {
    return new TulipException(
        "column %s is a %s, which cannot hold %s exactly; round the value, or widen the column"
            .formatted(slot.path(), slot.type(), value));
  }

  public static TulipException tooLong(Slot slot, int bytes) {
    return cannotHold(slot, "a text of " + bytes + " bytes");
  }
}
