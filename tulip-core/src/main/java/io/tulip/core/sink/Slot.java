package io.tulip.core.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.scalar.Domain;
import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.scalar.TimestampDomain;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;

/**
 * A type at a place in a schema, and the way to put its values into a {@link RowSink}. It alone
 * knows IDs, boxes, widths and ranges. Immutable, so one set of slots serves every thread.
 *
 * <p>A write returns false for a value that the type cannot hold exactly. The caller then gives up
 * the row by throwing, in words that suit its users.
 *
 * @param id a field's, or one of the sink's markers
 * @param isBoxed whether this is a container's part that may be NULL
 * @param checks what a scalar's values are held to
 */
public record Slot(String path, Type type, int id, boolean isBoxed, int wireType, Checks checks) {
  /** A domain's limits, copied so that a write need not call it. */
  public record Checks(Domain domain, long min, long max, int uncheckedLength) {
    static Checks of(Type type) {
      Domain domain = (type instanceof ScalarType scalar ? scalar : ScalarType.STRING).domain();
      return new Checks(domain, domain.min(), domain.max(), domain.uncheckedLength());
    }
  }

  private Slot(String path, Type type, int id, boolean isBoxed) {
    this(path, type, id, isBoxed, type.wireType(), Checks.of(type));
  }

  /** The row itself. */
  public static Slot root(StructType columns) {
    return new Slot("", columns, RowSink.ROW, false);
  }

  /** A field of this struct. */
  public Slot of(Field field) {
    return new Slot(field.path(path), field.type(), field.id(), false);
  }

  /** An array's elements, or a map's keys and values. */
  public Slot part(int index) {
    ContainerType.Part part = ((ContainerType) type).parts().get(index);
    return new Slot(path, part.type(), RowSink.FIRST_PART + index, part.nullable());
  }

  /** The struct that this is, or holds through arrays and maps. */
  public Slot innerStruct() {
    return type instanceof ContainerType container
        ? part(container.parts().size() - 1).innerStruct()
        : this;
  }

  /** A struct's fields, in the order that is quickest to write. */
  public List<Field> fieldsById() {
    return ((StructType) type)
        .fields().stream().sorted(Comparator.comparingInt(Field::id)).toList();
  }

  public Domain domain() {
    return checks.domain;
  }

  /** The wire type in a container or a field: a box's, if it has one. */
  public int outerWireType() {
    return isBoxed ? Wire.STRUCT : wireType;
  }

  /** Any field may be NULL, but a container's part only if it is boxed. */
  public boolean writeNull(RowSink sink) {
    openBox(sink);
    closeBox(sink);
    return isBoxed || id > RowSink.SECOND_PART;
  }

  /**
   * A boolean as 0 or 1, an integer, a day since 1970, or a decimal of up to 18 digits, unscaled.
   */
  public boolean writeLong(long value, RowSink sink) {
    if (value < checks.min || value > checks.max) {
      return false;
    }
    writeStored(value, sink);
    return true;
  }

  public boolean writeDouble(double value, RowSink sink) {
    if (((FloatingDomain) checks.domain).isSingle() && Double.compare((float) value, value) != 0) {
      return false;
    }
    writeStored(Double.doubleToLongBits(value), sink);
    return true;
  }

  /** A long as a vector of this type holds it, which needs no check. */
  public void writeStored(long value, RowSink sink) {
    sink.putNumber(openBox(sink), wireType, value);
    closeBox(sink);
  }

  /** Text as UTF-8, binary, or a wide decimal as it is stored. */
  public boolean writeBytes(byte[] bytes, int start, int length, RowSink sink) {
    int kept =
        length <= checks.uncheckedLength
            ? length
            : checks.domain.storedLength(bytes, start, length);
    if (kept < 0) {
      return false;
    }
    sink.putBytes(openBox(sink), bytes, start, kept);
    closeBox(sink);
    return true;
  }

  public boolean writeBytes(byte[] bytes, RowSink sink) {
    return writeBytes(bytes, 0, bytes.length, sink);
  }

  public boolean writeString(String text, RowSink sink) {
    if (text.length() > checks.uncheckedLength) {
      return Utf8.canEncode(text) && writeBytes(text.getBytes(UTF_8), sink);
    }
    boolean isWritten = sink.putString(openBox(sink), text);
    closeBox(sink);
    return isWritten;
  }

  /** For an integer or a decimal. */
  public boolean writeDecimal(BigDecimal value, RowSink sink) {
    int scale = ((ScalarType) type).scale();
    BigDecimal digits = value.scale() == scale ? value : value.stripTrailingZeros();
    // Before setScale, which would spell out any exponent.
    if (digits.scale() > scale
        || (long) digits.precision() - digits.scale() > DecimalDomain.MAX_DIGITS) {
      return false;
    }
    BigInteger unscaled = digits.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    return wireType == Wire.BINARY
        ? writeBytes(unscaled.toByteArray(), sink)
        : unscaled.bitLength() < Long.SIZE && writeLong(unscaled.longValue(), sink);
  }

  /** For a timestamp. */
  public boolean writeTime(long epochSecond, int nano, RowSink sink) {
    TimestampDomain time = (TimestampDomain) checks.domain;
    return time.isInRange(epochSecond, nano)
        && writeTicks(time.toTicks(epochSecond, nano), time.nanosBeyondTick(nano), sink);
  }

  /** As {@link #writeTime}, in the units of {@link TimestampDomain}. */
  public boolean writeTicks(long ticks, int nanosBeyond, RowSink sink) {
    if (wireType != Wire.STRUCT) {
      return nanosBeyond == 0 && writeLong(ticks, sink);
    }
    beginStruct(sink);
    sink.putNumber(Wire.MICROS_ID, Wire.I64, ticks);
    if (nanosBeyond != 0) {
      sink.putNumber(Wire.NANOS_ID, Wire.I16, nanosBeyond);
    }
    endStruct(sink);
    return true;
  }

  public void beginStruct(RowSink sink) {
    sink.beginStruct(openBox(sink));
  }

  public void endStruct(RowSink sink) {
    sink.endStruct(innerId());
    closeBox(sink);
  }

  /** {@code element} is {@code part(0)}, which the caller has at hand. */
  public void beginArray(int size, Slot element, RowSink sink) {
    sink.beginList(openBox(sink), size, element.outerWireType());
  }

  public void beginMap(int size, Slot key, Slot value, RowSink sink) {
    sink.beginMap(openBox(sink), size, key.outerWireType(), value.outerWireType());
  }

  public void endContainer(RowSink sink) {
    sink.endContainer(innerId());
    closeBox(sink);
  }

  /** How messages name this place. */
  @Override
  public String toString() {
    return path.isEmpty() ? "the row" : "field " + path;
  }

  /** Returns the ID that the value itself has. */
  private int openBox(RowSink sink) {
    if (isBoxed) {
      sink.beginStruct(id);
    }
    return innerId();
  }

  private int innerId() {
    return isBoxed ? Wire.BOXED_ID : id;
  }

  private void closeBox(RowSink sink) {
    if (isBoxed) {
      sink.endStruct(id);
    }
  }
}
