package io.tulip.core.row;

import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Skipped;
import io.tulip.core.vector.StructVector;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;

/** Reads bare rows under a plan. Not thread-safe; allocates nothing in steady state. */
public final class RowDecoder {
  private final Cursor cursor = new Cursor();
  private final ValueDecoder root;

  public RowDecoder(Plan plan, Skipped skipped) {
    root = ValueDecoder.of("", plan.row(), skipped);
  }

  /** A batch of one row, which points into {@code row} and holds until the next call. */
  public StructVector decode(byte[] row, int offset, int length) {
    if (!decodeInOrder(row, offset, length)) {
      byte[] canonical = Canonicalizer.canonicalize(row, offset, length);
      decodeInOrder(canonical, 0, canonical.length);
    }
    return (StructVector) root.vector();
  }

  private boolean decodeInOrder(byte[] row, int offset, int length) {
    cursor.startRow(row, offset, length);
    root.clear();
    if (!root.append(cursor, 0)) {
      return false;
    }
    cursor.requireEnd();
    return true;
  }
}
