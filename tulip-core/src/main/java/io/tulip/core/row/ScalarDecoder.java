package io.tulip.core.row;

import io.tulip.core.plan.Source;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;

/** Decodes numbers, and points at text and binary where it lies in the row. */
final class ScalarDecoder extends ValueDecoder {
  private final ScalarVector vector = new ScalarVector();

  ScalarDecoder(String path, Source source) {
    super(path, source);
  }

  @Override
  Vector vector() {
    return vector;
  }

  @Override
  void clear() {
    vector.size = 0;
  }

  @Override
  boolean append(Cursor cursor, int depth) {
    int index = extend(vector, false);
    if (wireType == Wire.BINARY) {
      if (vector.bytes != cursor.array()) {
        vector.bytes = cursor.array();
      }
      int length = cursor.readLength();
      vector.values[index] = ScalarVector.slice(cursor.take(length), length);
    } else {
      vector.values[index] =
          wireType == Wire.DOUBLE ? cursor.readFixed64() : cursor.readInteger(wireType);
    }
    return true;
  }

  @Override
  void appendNull() {
    int index = extend(vector, true);
    vector.values[index] = 0;
  }
}
