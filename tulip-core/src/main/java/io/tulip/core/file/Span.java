package io.tulip.core.file;

import io.tulip.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A stretch of a node's values, or of the slots that it offers, and where each goes in a batch. */
final class Span {
  int from;
  int count;

  /** The size of the batch's vector. */
  int size;

  /** Where each one goes. Unused when {@link #isDense}. */
  int[] positions = {};

  /** Whether {@link #positions} instead has the places that the stretch leaves empty. */
  boolean listsGaps;

  /**
   * If set, these are the ascending indexes of the values or slots, in place of those from {@link
   * #from} on.
   */
  int @Nullable [] picks;

  /** Whether the stretch fills the vector. */
  boolean isDense() {
    return count == size;
  }

  void setDense(int from, int count) {
    this.from = from;
    this.count = count;
    this.size = count;
    picks = null;
  }

  void setPicked(int[] picks, int count) {
    setDense(0, count);
    this.picks = picks;
  }

  /** Where the one at an index goes. */
  int positionOf(int index) {
    return isDense() ? index : positions[index];
  }

  /** Sizes a vector, and marks as NULL what the stretch does not fill. */
  void markNulls(Vector vector) {
    if (isDense()) {
      vector.resize(size);
      vector.mayHaveNulls = false;
      return;
    }
    vector.fillNulls(size);
    boolean[] nulls = vector.nulls;
    for (int i = 0; i < count; i++) {
      nulls[positions[i]] = false;
    }
  }
}
