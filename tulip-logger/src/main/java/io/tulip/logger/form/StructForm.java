package io.tulip.logger.form;

import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.function.Supplier;

/** The form of a generated class. */
record StructForm(Slot slot, Class<? extends Struct> type, Supplier<? extends Struct> factory)
    implements Form {
  @Override
  public int wireType() {
    return Wire.STRUCT;
  }

  @Override
  public void write(Object value, WireBuffer out) {
    slot.expect(type, value).write(out);
  }

  @Override
  public Object read(RowInput in) {
    return factory.get().read(in);
  }

  @Override
  public Object read(RowInput in, Object reused) {
    return slot.expect(type, reused).read(in);
  }
}
