package io.tulip.logger.form;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import org.jspecify.annotations.Nullable;

/** A container's elements, keys or values, boxed if they may be NULL. */
record PartForm(Slot container, boolean boxed, Form form) {
  PartForm(Slot container, int index, Form form) {
    this(container, ((ContainerType) container.type()).parts().get(index).nullable(), form);
  }

  int wireType() {
    return boxed ? Wire.STRUCT : form.wireType();
  }

  void write(@Nullable Object value, WireBuffer out) {
    if (boxed) {
      form.writeField(0, Wire.BOXED_ID, value, out);
      out.writeStop();
    } else if (value != null) {
      form.write(value, out);
    } else {
      throw container.cannotHold("a NULL entry");
    }
  }

  @Nullable Object read(RowInput in) {
    if (!boxed) {
      return form.read(in);
    }
    long outer = in.enter();
    Object value = in.at(Wire.BOXED_ID, form.wireType()) ? form.read(in) : null;
    in.leave(outer);
    return value;
  }
}
