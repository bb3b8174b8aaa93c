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
      int bit = 0;
      for (; bit <= count - Byte.SIZE; bit += Byte.SIZE) {
        nullBits |= (long) eightBits(nulls, first + bit) << bit;
      }
      for (; bit < count; bit++) {
        nullBits |= (long) oneBit(nulls, first + bit) << bit;
      }
      anyNull |= nullBits;
      words[word] = ~nullBits & (-1L >>> (Long.SIZE - count));
    }
    return anyNull == 0 ? Optional.empty() : Optional.of(words);
  }

  private static int eightBits(boolean[] flags, int at) {
    return (oneBit(flags, at) | oneBit(flags, at + 1) << 1)
        | (oneBit(flags, at + 2) << 2 | oneBit(flags, at + 3) << 3)
        | (oneBit(flags, at + 4) << 4 | oneBit(flags, at + 5) << 5)
        | (oneBit(flags, at + 6) << 6 | oneBit(flags, at + 7) << 7);
  }

  /** The JIT compiles this form without a branch. */
  private static int oneBit(boolean[] flags, int at) {
    return flags[at] ? 1 : 0;
  }
}
