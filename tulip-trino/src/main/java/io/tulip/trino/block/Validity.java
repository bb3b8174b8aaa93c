package io.tulip.trino.block;

import io.trino.spi.block.Bitmap;
import io.tulip.core.vector.Vector;
import java.util.Optional;

/** NULLs as Trino holds them: a bit for each value, which is set unless it is NULL. */
final class Validity {
  private Validity() {}

  /** Empty if nothing is NULL, for which Trino has quicker loops. */
  static Optional<long[]> of(Vector vector) {
    if (!vector.mayHaveNulls) {
      return Optional.empty();
    }
    boolean[] nulls = vector.nulls;
    long[] words = new long[Bitmap.wordsForBits(vector.size)];
    long anyNull = 0;
    for (int word = 0; word < words.length; word++) {
      int first = word * Long.SIZE;
      int count = Math.min(Long.SIZE, vector.size - first);
      long nullBits = 0;
      for (int bit = 0; bit < count; bit++) {
        nullBits |= (nulls[first + bit] ? 1L : 0L) << bit;
      }
      anyNull |= nullBits;
      words[word] = ~nullBits & (-1L >>> (Long.SIZE - count));
    }
    return anyNull == 0 ? Optional.empty() : Optional.of(words);
  }
}
