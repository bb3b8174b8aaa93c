package io.tulip.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.WireBuffer;
import java.time.LocalDate;

/** Prints dates and timestamps. It remembers how recent days are spelled, since a log has few. */
final class TimePrinter implements ValuePrinter {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int REMEMBERED_DAYS = 4_096;

  private final ScalarType type;
  private final boolean isDate;
  private long[] days = {};
  private byte[][] spellings = {};

  TimePrinter(ScalarType type) {
    this.type = type;
    isDate = type.shape() == Shape.DATE;
  }

  @Override
  public void print(Vector vector, int index, WireBuffer out) {
    if (isDate) {
      int day = (int) ((ScalarVector) vector).values[index];
      writeDay(day, out);
    } else {
      long second = Timestamps.epochSecond(type, vector, index);
      writeDay(Math.floorDiv(second, SECONDS_PER_DAY), out);
      writeTime(Math.floorMod(second, SECONDS_PER_DAY), Timestamps.nano(type, vector, index), out);
    }
    out.writeByte('"');
  }

  /** With the opening quote. */
  private void writeDay(long day, WireBuffer out) {
    int slot = (int) day & (days.length - 1);
    if (days.length == 0 || spellings[slot] == null || days[slot] != day) {
      slot = remember(day);
    }
    out.writeRaw(spellings[slot], 0, spellings[slot].length);
  }

  private int remember(long day) {
    // It grows with each miss, so that a column of one day stays small.
    if (days.length < REMEMBERED_DAYS) {
      days = new long[Math.max(1, 2 * days.length)];
      spellings = new byte[days.length][];
    }
    int slot = (int) day & (days.length - 1);
    days[slot] = day;
    spellings[slot] = ("\"" + LocalDate.ofEpochDay(day)).getBytes(UTF_8);
    return slot;
  }

  private static void writeTime(int second, int nano, WireBuffer out) {
    out.writeByte(' ');
    out.writeFixed64(
        pair(second / 3_600)
            | (long) ':' << 16
            | pair(second / 60 % 60) << 24
            | (long) ':' << 40
            | pair(second % 60) << 48);
    if (nano != 0) {
      int digits = 9;
      for (; nano % 10 == 0; nano /= 10) {
        digits--;
      }
      out.writeByte('.');
      ScalarPrinters.writeDigits(nano, digits, out);
    }
  }

  /** Two digits, as the low bytes of a word. */
  private static long pair(int number) {
    return ('0' + number / 10L) | (('0' + number % 10L) << 8);
  }
}
