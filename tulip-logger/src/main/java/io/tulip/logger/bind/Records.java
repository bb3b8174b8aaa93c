package io.tulip.logger.bind;

import io.tulip.core.schema.History;
import io.tulip.core.sink.Slot;
import io.tulip.logger.Codec;

/** Binds Java records. */
public final class Records {
  private Records() {}

  /** Fails unless each component matches a field in name and type. Other fields are left NULL. */
  public static <T extends Record> Codec<T> bind(Class<T> type, History history) {
    return Codec.of(history, type, RecordForm.of(Slot.root(history.columns()), type));
  }
}
