package io.tulip.logger.form;

import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An array: written from any collection, and read as a list. */
record ListForm(Slot slot, PartForm element) implements Form {
  @Override
  public int wireType() {
    return Wire.LIST;
  }

  @Override
  public void write(Object value, WireBuffer out) {
    if (value instanceof List<?> list && value instanceof RandomAccess) {
      int size = list.size();
      out.writeList(size, element.wireType());
      for (int i = 0; i < size; i++) {
        element.write(list.get(i), out);
      }
    } else {
      write(new ArrayList<>((Collection<?>) slot.expect(Collection.class, value)), out);
    }
  }

  @Override
  public Object read(RowInput in) {
    int size = in.cursor().readList();
    in.expect(size == 0 || in.cursor().elementType() == element.wireType());
    List<@Nullable Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(element.read(in));
    }
    return list;
  }
}
