package io.tulip.logger.form;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The forms of dates and timestamps. An instant is stored as its UTC wall-clock time. */
final class TimeForms {
  private TimeForms() {}

  record Day(Slot slot) implements Form {
    @Override
    public int wireType() {
      return Wire.I32;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      long day = slot.expect(LocalDate.class, value).toEpochDay();
      if (day != (int) day) {
        throw slot.cannotHold(value);
      }
      out.writeI64(day);
    }

    @Override
    public Object read(RowInput in) {
      return LocalDate.ofEpochDay(in.readInt());
    }
  }

  record Moment(Slot slot, ScalarType type) implements Form {
    @Override
    public int wireType() {
      return Wire.of(type);
    }

    @Override
    public void write(Object value, WireBuffer out) {
      Instant time =
          value instanceof LocalDateTime wallClock
              ? wallClock.toInstant(ZoneOffset.UTC)
              : slot.expect(Instant.class, value);
      if (!Timestamps.write(type, time.getEpochSecond(), time.getNano(), out)) {
        throw slot.cannotHold(value);
      }
    }

    @Override
    public Object read(RowInput in) {
      if (!type.isNanoTimestamp()) {
        long ticks = in.readLong();
        return type.precision() == 3 ? Instant.ofEpochMilli(ticks) : ofMicros(ticks, 0);
      }
      long outer = in.enter();
      in.expect(in.at(Wire.MICROS_ID, Wire.I64));
      long micros = in.readLong();
      int nanos = in.at(Wire.NANOS_ID, Wire.I16) ? in.readShort() : 0;
      in.expect(nanos >= 0 && nanos < 1_000);
      in.leave(outer);
      return ofMicros(micros, nanos);
    }

    private static Instant ofMicros(long micros, int nanos) {
      return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1_000 + nanos);
    }
  }
}
