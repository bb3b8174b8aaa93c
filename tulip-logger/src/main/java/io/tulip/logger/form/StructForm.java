package io.tulip.logger.form;

import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import java.util.function.Supplier;

/** The form of a generated class. */
record StructForm(Slot slot, Class<? extends Struct> type, Supplier<? extends Struct> factory)
    implements Form {
  @Override
  public int wireType() {
    return Wire.STRUCT;
  }

  @Override
  public void write(Object value, RowSink out) {
    JavaMisfits.expect(slot, type, value).write(slot, out);
  }

  @Override
  public Object read(RowInput in) {
    return factory.get().read(in);
  }

  @Override
  public Object read(RowInput in, Object reused) {
    return JavaMisfits.expect(slot, type, reused).read(in);
  }
}
