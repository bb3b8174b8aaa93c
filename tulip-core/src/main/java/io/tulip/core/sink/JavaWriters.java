package io.tulip.core.sink;

import static io.tulip.core.sink.JavaMisfits.cannotHold;
import static io.tulip.core.sink.JavaMisfits.expect;
import static io.tulip.core.sink.JavaMisfits.wrongClass;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.BinaryDomain;
import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.scalar.Domain;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.StructType;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ValueWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writers of each type's natural Java class. They are lambdas and records, whose fields the JIT
 * folds into constants.
 */
public final class JavaWriters {
  private JavaWriters() {}

  /** For any type. A struct is a map from names to values. */
  public static ValueWriter<Object> of(Slot slot) {
    if (slot.type() instanceof ArrayType) {
      return array(slot, of(slot.part(0)));
    }
    if (slot.type() instanceof MapType) {
      return map(slot, of(slot.part(0)), of(slot.part(1)));
    }
    return slot.type() instanceof StructType ? struct(slot) : scalar(slot);
  }

  public static ValueWriter<Object> scalar(Slot slot) {
    return switch (slot.domain().shape()) {
      case BOOLEAN ->
          (value, sink) -> slot.writeStored(expect(slot, Boolean.class, value) ? 1 : 0, sink);
      case INTEGER ->
          (value, sink) -> require(slot.writeLong(integer(slot, value), sink), slot, value);
      case FLOATING ->
          (value, sink) -> require(slot.writeDouble(floating(slot, value), sink), slot, value);
      case DECIMAL ->
          (value, sink) ->
              require(slot.writeDecimal(expect(slot, BigDecimal.class, value), sink), slot, value);
      case TEXT -> (value, sink) -> writeText(slot, expect(slot, String.class, value), sink);
      case BINARY ->
          (value, sink) ->
              require(
                  slot.writeBytes(expect(slot, byte[].class, value), sink), slot, "these bytes");
      case DATE ->
          (value, sink) ->
              require(
                  slot.writeLong(expect(slot, LocalDate.class, value).toEpochDay(), sink),
                  slot,
                  value);
      case TIMESTAMP -> (value, sink) -> writeTime(slot, value, sink);
    };
  }

  /** From any collection. */
  public static ValueWriter<Object> array(Slot slot, ValueWriter<Object> elements) {
    Part element = new Part(slot, slot.part(0), elements);
    return (value, sink) -> {
      List<?> list =
          value instanceof List<?> indexed && value instanceof RandomAccess
              ? indexed
              : new ArrayList<>((Collection<?>) expect(slot, Collection.class, value));
      int size = list.size();
      slot.beginArray(size, element.slot, sink);
      for (int i = 0; i < size; i++) {
        element.write(list.get(i), sink);
      }
      slot.endContainer(sink);
    };
  }

  public static ValueWriter<Object> map(
      Slot slot, ValueWriter<Object> keys, ValueWriter<Object> values) {
    return new MapWriter(
        slot, new Part(slot, slot.part(0), keys), new Part(slot, slot.part(1), values));
  }

  private record Part(Slot container, Slot slot, ValueWriter<Object> writer) {
    void write(@Nullable Object value, RowSink sink) {
      if (value != null) {
        writer.write(value, sink);
      } else {
        require(slot.writeNull(sink), container, "a NULL entry");
      }
    }
  }

  private record MapWriter(Slot slot, Part key, Part value) implements ValueWriter<Object> {
    @Override
    public void write(Object given, RowSink sink) {
      Map<?, ?> map = expect(slot, Map.class, given);
      int left = map.size();
      slot.beginMap(left, key.slot, value.slot, sink);
      Class<?> keyClass = null;
      boolean mayCollide = hasSeveralSpellings(key.slot.domain());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        key.write(entry.getKey(), sink);
        mayCollide |= keyClass != null && keyClass != entry.getKey().getClass();
        keyClass = entry.getKey().getClass();
        value.write(entry.getValue(), sink);
        left--;
      }
      if (left != 0) {
        throw new ConcurrentModificationException(slot + " changed while it was being written");
      }
      slot.endContainer(sink);
      if (mayCollide) {
        requireDistinctKeys(map);
      }
    }

    /** Whether keys of one class that are not equal in Java can be stored alike. */
    private static boolean hasSeveralSpellings(Domain keys) {
      return keys instanceof DecimalDomain || keys instanceof BinaryDomain || !keys.keepsOrder();
    }

    private void requireDistinctKeys(Map<?, ?> map) {
      DistinctKeys stored = new DistinctKeys();
      for (Object each : map.keySet()) {
        if (!stored.add(each, key.writer)) {
          throw new TulipException(slot + " has two keys that are the same once stored; keep one");
        }
      }
    }
  }

  private static ValueWriter<Object> struct(Slot slot) {
    Map<String, ValueWriter<Object>> fields = new LinkedHashMap<>();
    slot.fieldsById().forEach(field -> fields.put(field.key(), of(slot.of(field))));
    return (value, sink) -> {
      Set<String> seen = new HashSet<>();
      Map<?, ?> given = expect(slot, Map.class, value);
      slot.beginStruct(sink);
      for (Map.Entry<?, ?> entry : given.entrySet()) {
        String key = Field.key(String.valueOf(entry.getKey()));
        ValueWriter<Object> field = fields.get(key);
        if (field == null || !seen.add(key)) {
          throw new TulipException(
              "%s is given twice, or is not among the fields of %s: %s"
                  .formatted(entry.getKey(), slot, fields.keySet()));
        }
        if (entry.getValue() != null) {
          field.write(entry.getValue(), sink);
        }
      }
      slot.endStruct(sink);
    };
  }

  private static long integer(Slot slot, Object value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    throw wrongClass(slot, "an integer", value);
  }

  private static double floating(Slot slot, Object value) {
    return value instanceof Float narrow ? narrow.doubleValue() : expect(slot, Double.class, value);
  }

  private static void writeText(Slot slot, String text, RowSink sink) {
    if (!slot.writeString(text, sink)) {
      throw cannotHold(slot, Utf8.canEncode(text) ? "'" + text + "'" : "half of a surrogate pair");
    }
  }

  /** An instant is stored as its wall-clock time in UTC. */
  private static void writeTime(Slot slot, Object value, RowSink sink) {
    Instant time =
        value instanceof LocalDateTime wallClock
            ? wallClock.toInstant(ZoneOffset.UTC)
            : expect(slot, Instant.class, value);
    require(slot.writeTime(time.getEpochSecond(), time.getNano(), sink), slot, value);
  }

  private static void require(boolean isWritten, Slot slot, Object value) {
    if (!isWritten) {
      throw cannotHold(slot, value);
    }
  }
}
