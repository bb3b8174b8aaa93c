package io.tulip.core.vector;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.wire.WireBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Timestamps of any precision as seconds since 1970 and nanoseconds, as engines hold them. */
public final class Timestamps {
  private static final int NANOS_PER_SECOND = 1_000_000_000;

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

  /** Returns false, having written nothing, for a time that is too fine or too far for the type. */
  public static boolean write(ScalarType type, long epochSecond, int nano, WireBuffer out) {
    int nanosPerTick = nanosPerTick(type);
    if (!isInRange(type, epochSecond, nano)
        || (nano % nanosPerTick != 0 && !type.isNanoTimestamp())) {
      return false;
    }
    long ticks = toTicks(type, epochSecond, nano);
    if (type.isNanoTimestamp()) {
      out.writeTimestamp(ticks, nano % nanosPerTick);
    } else {
      out.writeI64(ticks);
    }
    return true;
  }

  static boolean isInRange(ScalarType type, long epochSecond, int nano) {
    // Ticks that have wrapped around lie in another second.
    long ticks = toTicks(type, epochSecond, nano);
    return Math.floorDiv(ticks, NANOS_PER_SECOND / nanosPerTick(type)) == epochSecond;
  }

  static long toTicks(ScalarType type, long epochSecond, int nano) {
    int nanosPerTick = nanosPerTick(type);
    return epochSecond * (NANOS_PER_SECOND / nanosPerTick) + nano / nanosPerTick;
  }

  static LocalDateTime fromTicks(ScalarType type, long ticks) {
    int perSecond = NANOS_PER_SECOND / nanosPerTick(type);
    int nano = Math.floorMod(ticks, perSecond) * nanosPerTick(type);
    return LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), nano, ZoneOffset.UTC);
  }

  /** A tick is the unit of a timestamp's long: a millisecond, or else a microsecond. */
  private static int nanosPerTick(ScalarType type) {
    return type.precision() == 3 ? 1_000_000 : 1_000;
  }

  private static long ticks(Vector vector, int index) {
    return (vector instanceof StructVector parts ? parts.scalar(0) : (ScalarVector) vector)
        .values[index];
  }
}
