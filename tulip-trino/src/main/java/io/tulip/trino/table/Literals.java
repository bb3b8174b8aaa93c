package io.tulip.trino.table;

import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_NANOSECOND;

import io.airlift.slice.Slice;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DateTimeEncoding;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.RealType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Trino's values as those of a {@link io.tulip.core.file.Filter}. */
public final class Literals {
  private Literals() {}

  /**
   * Whether both put the values of a type in the same order, but for NaN. Trino compares a char as
   * if it were padded.
   */
  public static boolean areComparedAlike(Type type) {
    return !(type instanceof CharType
        || type instanceof RowType
        || type instanceof io.trino.spi.type.ArrayType
        || type instanceof io.trino.spi.type.MapType);
  }

  /** As above, with no exception. */
  public static boolean areOrderedAlike(Type type) {
    return areComparedAlike(type) && !(type instanceof DoubleType || type instanceof RealType);
  }

  /** For a type whose values {@link #areComparedAlike}. */
  public static Object of(Type type, Object value) {
    if (type instanceof DecimalType decimal) {
      return value instanceof Int128 wide
          ? new BigDecimal(wide.toBigInteger(), decimal.getScale())
          : BigDecimal.valueOf((Long) value, decimal.getScale());
    }
    if (type instanceof RealType) {
      return (double) Float.intBitsToFloat(((Long) value).intValue());
    }
    if (type instanceof DateType) {
      return LocalDate.ofEpochDay((Long) value);
    }
    if (type instanceof TimestampType) {
      return value instanceof LongTimestamp fine
          ? ofMicros(fine.getEpochMicros())
              .plusNanos(fine.getPicosOfMicro() / PICOSECONDS_PER_NANOSECOND)
          : ofMicros((Long) value);
    }
    if (type instanceof TimestampWithTimeZoneType) {
      return value instanceof LongTimestampWithTimeZone fine
          ? Instant.ofEpochMilli(fine.getEpochMillis())
              .plusNanos(fine.getPicosOfMilli() / PICOSECONDS_PER_NANOSECOND)
          : Instant.ofEpochMilli(DateTimeEncoding.unpackMillisUtc((Long) value));
    }
    return value instanceof Slice bytes ? bytes.getBytes() : value;
  }

  private static Instant ofMicros(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
