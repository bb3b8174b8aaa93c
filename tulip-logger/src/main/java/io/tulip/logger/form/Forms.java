package io.tulip.logger.form;

import io.tulip.core.Internal;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.JavaWriters;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.Wire;
import java.util.function.Function;

/** The forms of each type's natural Java class. */
@Internal
public final class Forms {
  private Forms() {}

  /** The form of any type, given that of the struct in it. */
  public static Form of(Slot slot, Function<Slot, Form> structs) {
    if (slot.type() instanceof ArrayType) {
      return list(slot, of(slot.part(0), structs));
    }
    if (slot.type() instanceof MapType) {
      return map(slot, scalar(slot.part(0)), of(slot.part(1), structs));
    }
    return slot.type() instanceof StructType ? structs.apply(slot) : scalar(slot);
  }

  public static Form list(Slot slot, Form element) {
    return new Plain(
        Wire.LIST, JavaWriters.array(slot, element), Readers.list(slot.part(0), element));
  }

  public static Form map(Slot slot, Form key, Form value) {
    return new Plain(
        Wire.MAP,
        JavaWriters.map(slot, key, value),
        Readers.map(slot.part(0), key, slot.part(1), value));
  }

  public static Form scalar(Slot slot) {
    return new Plain(slot.wireType(), JavaWriters.scalar(slot), Readers.scalar(slot));
  }

  private record Plain(int wireType, ValueWriter<Object> writer, Function<RowInput, Object> reader)
      implements Form {
    @Override
    public void write(Object value, RowSink sink) {
      writer.write(value, sink);
    }

    @Override
    public Object read(RowInput in) {
      return reader.apply(in);
    }
  }
}
