package io.tulip.spark.write;

import io.tulip.core.TulipException;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.spark.types.SparkTypes;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;

/** Writes arrays and maps. */
final class ContainerEncoder implements ValueEncoder {
  private final Slot slot;
  private final Part[] parts;

  /** Elements, keys or values. */
  private record Part(Slot slot, ValueEncoder encoder) {
    void write(ArrayData from, int index, RowSink sink) {
      if (!from.isNullAt(index)) {
        encoder.write(from, index, sink);
      } else if (!slot.writeNull(sink)) {
        throw new TulipException(
            "column %s is given a NULL where its type says not null; retype it to allow NULL"
                .formatted(slot.path()));
      }
    }
  }

  ContainerEncoder(Slot slot, DataType spark) {
    this.slot = slot;
    List<DataType> given = SparkTypes.parts(spark);
    parts = new Part[given.size()];
    Arrays.setAll(parts, i -> new Part(slot.part(i), ValueEncoder.of(slot.part(i), given.get(i))));
  }

  @Override
  public void write(SpecializedGetters from, int index, RowSink sink) {
    if (parts.length == 1) {
      writeArray(from.getArray(index), sink);
    } else {
      writeMap(from.getMap(index), sink);
    }
    slot.endContainer(sink);
  }

  private void writeArray(ArrayData elements, RowSink sink) {
    int size = elements.numElements();
    slot.beginArray(size, parts[0].slot, sink);
    for (int i = 0; i < size; i++) {
      parts[0].write(elements, i, sink);
    }
  }

  private void writeMap(MapData map, RowSink sink) {
    int size = map.numElements();
    ArrayData keys = map.keyArray();
    ArrayData values = map.valueArray();
    slot.beginMap(size, parts[0].slot, parts[1].slot, sink);
    for (int i = 0; i < size; i++) {
      parts[0].write(keys, i, sink);
      parts[1].write(values, i, sink);
    }
  }
}
