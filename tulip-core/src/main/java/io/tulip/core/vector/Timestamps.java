package io.tulip.core.vector;

import io.tulip.core.schema.ScalarType;

/** Timestamps of any precision as seconds since 1970 and nanoseconds, as engines hold them. */
public final class Timestamps {
  private Timestamps() {}

  public static long epochSecond(ScalarType type, Vector vector, int index) {
    long ticks = ticks(vector, index);
    return type.precision() == 3 ? Math.floorDiv(ticks, 1_000) : Math.floorDiv(ticks, 1_000_000);
  }

  public static int nano(ScalarType type, Vector vector, int index) {
    long ticks = ticks(vector, index);
    if (type.precision() == 3) {
      return Math.floorMod(ticks, 1_000) * 1_000_000;
    }
    long beyond = vector instanceof StructVector parts ? parts.scalar(1).values[index] : 0;
    return Math.floorMod(ticks, 1_000_000) * 1_000 + (int) beyond;
  }

  private static long ticks(Vector vector, int index) {
    return (vector instanceof StructVector parts ? parts.scalar(0) : (ScalarVector) vector)
        .values[index];
  }
}
