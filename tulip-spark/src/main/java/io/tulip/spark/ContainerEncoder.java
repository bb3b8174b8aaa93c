package io.tulip.spark;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;

/** Writes arrays and maps. */
final class ContainerEncoder implements ValueEncoder {
  private final PartEncoder[] parts;

  /** Writes elements, keys or values, boxed if they may be NULL. */
  private record PartEncoder(String path, boolean boxed, StructEncoder.Slot value) {
    int wireType() {
      return boxed ? Wire.STRUCT : value.wireType();
    }

    void write(ArrayData from, int index, WireBuffer out) {
      boolean present = !from.isNullAt(index);
      if (boxed) {
        if (present) {
          value.write(0, from, index, out);
        }
        out.writeStop();
      } else if (present) {
        value.encoder().write(from, index, out);
      } else {
        throw new TulipException(
            "column "
                + path
                + " is given a NULL where its type says not null; retype it to allow NULL");
      }
    }
  }

  ContainerEncoder(String path, ContainerType type, DataType spark) {
    parts = new PartEncoder[type.parts().size()];
    for (int i = 0; i < parts.length; i++) {
      ContainerType.Part part = type.parts().get(i);
      ValueEncoder encoder = ValueEncoder.of(path, part.type(), SparkTypes.parts(spark).get(i));
      var value = new StructEncoder.Slot(Wire.BOXED_ID, Wire.of(part.type()), i, encoder);
      parts[i] = new PartEncoder(path, part.nullable(), value);
    }
  }

  @Override
  public void write(SpecializedGetters from, int index, WireBuffer out) {
    if (parts.length == 1) {
      writeArray(from.getArray(index), out);
    } else {
      writeMap(from.getMap(index), out);
    }
  }

  private void writeArray(ArrayData elements, WireBuffer out) {
    int size = elements.numElements();
    out.writeList(size, parts[0].wireType());
    for (int i = 0; i < size; i++) {
      parts[0].write(elements, i, out);
    }
  }

  private void writeMap(MapData map, WireBuffer out) {
    int size = map.numElements();
    ArrayData keys = map.keyArray();
    ArrayData values = map.valueArray();
    out.writeMap(size, parts[0].wireType(), parts[1].wireType());
    for (int i = 0; i < size; i++) {
      parts[0].write(keys, i, out);
      parts[1].write(values, i, out);
    }
  }
}
