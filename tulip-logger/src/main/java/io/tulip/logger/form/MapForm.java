package io.tulip.logger.form;

import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map, in the order of its entries. */
record MapForm(Slot slot, PartForm keys, PartForm values) implements Form {
  @Override
  public int wireType() {
    return Wire.MAP;
  }

  @Override
  public void write(Object value, WireBuffer out) {
    Map<?, ?> map = slot.expect(Map.class, value);
    int left = map.size();
    out.writeMap(left, keys.wireType(), values.wireType());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      keys.write(entry.getKey(), out);
      values.write(entry.getValue(), out);
      left--;
    }
    if (left != 0) {
      throw new ConcurrentModificationException(slot + " changed while it was being written");
    }
  }

  @Override
  public Object read(RowInput in) {
    Cursor cursor = in.cursor();
    int size = cursor.readMap();
    in.expect(
        size == 0
            || (cursor.keyType() == keys.wireType() && cursor.elementType() == values.wireType()));
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      map.put(keys.read(in), values.read(in));
    }
    return map;
  }
}
