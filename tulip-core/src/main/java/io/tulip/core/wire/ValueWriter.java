package io.tulip.core.wire;

import io.tulip.core.Internal;

/** Puts values of an engine or an application into a sink. It refuses one by throwing. */
@Internal
public interface ValueWriter<T> {
  void write(T value, RowSink sink);
}
