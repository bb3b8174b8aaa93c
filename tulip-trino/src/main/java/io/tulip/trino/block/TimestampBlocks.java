package io.tulip.trino.block;

import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_MILLISECOND;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_NANOSECOND;

import io.trino.spi.block.Block;
import io.trino.spi.block.Fixed12Block;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.type.DateTimeEncoding;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.tulip.core.TulipException;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import java.time.Instant;
import java.util.function.LongUnaryOperator;

/** Timestamps of 3, 6 or 9 digits. Those with a zone get UTC. */
final class TimestampBlocks {
  // Trino gives an instant's milliseconds 52 bits, which is 71,000 years on each side of 1970.
  private static final long MAX_ZONED_MILLIS = (1L << 51) - 1;
  private static final long MAX_LOCAL_MILLIS = Long.MAX_VALUE / MICROSECONDS_PER_MILLISECOND;

  private TimestampBlocks() {}

  static BlockMaker of(Type type) {
    if (type instanceof TimestampWithTimeZoneType zoned) {
      return zoned.isShort()
          ? vector -> millis(vector, TimestampBlocks::inUtc)
          : TimestampBlocks::fineInstants;
    }
    return switch (((TimestampType) type).getPrecision()) {
      case 3 -> vector -> millis(vector, TimestampBlocks::asMicros);
      case 6 -> NumberBlocks::longs;
      default -> TimestampBlocks::localNanos;
    };
  }

  private static Block millis(Vector vector, LongUnaryOperator encode) {
    long[] values = NumberBlocks.valuesOf(vector);
    long[] encoded = new long[vector.size];
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = encode.applyAsLong(values[i]);
    }
    return new LongArrayBlock(vector.size, Validity.of(vector), encoded);
  }

  private static Block localNanos(Vector vector) {
    long[] micros = ((StructVector) vector).scalar(0).values;
    long[] nanos = ((StructVector) vector).scalar(1).values;
    int[] encoded = new int[3 * vector.size];
    for (int i = 0; i < vector.size; i++) {
      Fixed12Block.encodeFixed12(
          micros[i], (int) nanos[i] * PICOSECONDS_PER_NANOSECOND, encoded, i);
    }
    return new Fixed12Block(vector.size, Validity.of(vector), encoded);
  }

  private static Block fineInstants(Vector vector) {
    StructVector parts = vector instanceof StructVector both ? both : null;
    long[] micros = NumberBlocks.valuesOf(parts == null ? vector : parts.scalar(0));
    long[] nanos = parts == null ? null : parts.scalar(1).values;
    int[] encoded = new int[3 * vector.size];
    for (int i = 0; i < vector.size; i++) {
      int picos =
          Math.floorMod(micros[i], MICROSECONDS_PER_MILLISECOND) * PICOSECONDS_PER_MICROSECOND
              + (nanos == null ? 0 : (int) nanos[i] * PICOSECONDS_PER_NANOSECOND);
      Fixed12Block.encodeFixed12(
          inUtc(Math.floorDiv(micros[i], MICROSECONDS_PER_MILLISECOND)), picos, encoded, i);
    }
    return new Fixed12Block(vector.size, Validity.of(vector), encoded);
  }

  private static long asMicros(long millis) {
    return within(MAX_LOCAL_MILLIS, millis) * MICROSECONDS_PER_MILLISECOND;
  }

  private static long inUtc(long millis) {
    return DateTimeEncoding.packDateTimeWithZone(
        within(MAX_ZONED_MILLIS, millis), TimeZoneKey.UTC_KEY);
  }

  private static long within(long limit, long millis) {
    if (millis > limit || millis < -limit) {
      throw new TulipException(
              "Trino has no timestamp as far away as " + Instant.ofEpochMilli(millis))
          .withRemedy("Leave the column out, or remove such rows with `tulip table delete`");
    }
    return millis;
  }
}
