package io.tulip.logger.form;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads each type's natural Java class from a row. */
final class Readers {
  private Readers() {}

  static Function<RowInput, Object> scalar(Slot slot) {
    return switch (slot.domain().shape()) {
      case BOOLEAN -> RowInput::readBoolean;
      case INTEGER -> integer(slot.wireType());
      case FLOATING ->
          ((FloatingDomain) slot.domain()).isSingle() ? RowInput::readFloat : RowInput::readDouble;
      case DECIMAL -> in -> readDecimal(slot, in);
      case TEXT -> in -> readText(slot, in);
      case BINARY -> in -> in.cursor().readBinary();
      case DATE -> in -> LocalDate.ofEpochDay(in.readInt());
      case TIMESTAMP -> in -> readTime(slot, in);
    };
  }

  static Function<RowInput, Object> list(Slot element, Form form) {
    return in -> {
      int size = in.cursor().readList();
      in.expect(size == 0 || in.cursor().elementType() == element.outerWireType());
      List<@Nullable Object> list = new ArrayList<>(size);
      for (int i = 0; i < size; i++) {
        list.add(readPart(element, form, in));
      }
      return list;
    };
  }

  /** In the order of its entries. */
  static Function<RowInput, Object> map(Slot key, Form keys, Slot value, Form values) {
    return in -> {
      Cursor cursor = in.cursor();
      int size = cursor.readMap();
      in.expect(
          size == 0
              || (cursor.keyType() == key.wireType()
                  && cursor.elementType() == value.outerWireType()));
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < size; i++) {
        map.put(keys.read(in), readPart(value, values, in));
      }
      if (map.size() < size && map.keySet().stream().anyMatch(Readers::wasNotUtf8)) {
        throw new TulipException(
            key + " has keys that are not UTF-8, and would read as one; mend the row's writer");
      }
      return map;
    };
  }

  private static @Nullable Object readPart(Slot part, Form form, RowInput in) {
    if (!part.isBoxed()) {
      return form.read(in);
    }
    long outer = in.enter();
    Object value = in.at(Wire.BOXED_ID, part.wireType()) ? form.read(in) : null;
    in.leave(outer);
    return value;
  }

  private static boolean wasNotUtf8(Object key) {
    return key instanceof String text && text.contains("\uFFFD");
  }

  private static Function<RowInput, Object> integer(int wireType) {
    return switch (wireType) {
      case Wire.I8 -> RowInput::readByte;
      case Wire.I16 -> RowInput::readShort;
      case Wire.I32 -> RowInput::readInt;
      default -> RowInput::readLong;
    };
  }

  private static Object readDecimal(Slot slot, RowInput in) {
    if (slot.wireType() == Wire.BINARY) {
      byte[] unscaled = in.cursor().readBinary();
      in.expect(slot.domain().storedLength(unscaled, 0, unscaled.length) >= 0);
      return slot.domain().fromBytes(unscaled);
    }
    long unscaled = in.readLong();
    in.expect(unscaled >= slot.checks().min() && unscaled <= slot.checks().max());
    return slot.domain().fromLong(unscaled);
  }

  private static Object readText(Slot slot, RowInput in) {
    int length = in.cursor().readLength();
    int start = in.cursor().take(length);
    in.expect(
        length <= slot.checks().uncheckedLength()
            || slot.domain().storedLength(in.cursor().array(), start, length) == length);
    return in.text(slot, start, length);
  }

  private static Object readTime(Slot slot, RowInput in) {
    if (slot.wireType() != Wire.STRUCT) {
      long ticks = in.readLong();
      return ((ScalarType) slot.type()).precision() == 3
          ? Instant.ofEpochMilli(ticks)
          : ofMicros(ticks, 0);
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
