package io.tulip.core.json;

import io.tulip.core.vector.Vector;
import io.tulip.core.wire.WireBuffer;

/** Writes the JSON of a value that is not NULL. */
interface ValuePrinter {
  void print(Vector vector, int index, WireBuffer out);
}
