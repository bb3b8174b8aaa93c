package io.tulip.spark;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/**
 * Writes a struct's fields in ID order. They match by name, and those that Spark lacks are NULL.
 */
final class StructEncoder implements ValueEncoder {
  private final Slot[] slots;

  /** One field, and where Spark has it. */
  record Slot(int id, int wireType, int ordinal, ValueEncoder encoder) {
    void write(int previousId, SpecializedGetters from, int index, WireBuffer out) {
      if (wireType == Wire.BOOL) {
        out.writeBooleanField(previousId, id, from.getBoolean(index));
      } else {
        out.writeField(previousId, id, wireType);
        encoder.write(from, index, out);
      }
    }
  }

  StructEncoder(String path, StructType type, DataType spark) {
    int[] positions = SparkTypes.positions(path, type, spark);
    List<StructField> given = SparkTypes.fields(spark);
    slots = new Slot[positions.length];
    for (int i = 0; i < slots.length; i++) {
      Field field = type.fields().get(positions[i]);
      ValueEncoder encoder =
          ValueEncoder.of(field.path(path), field.type(), given.get(i).dataType());
      slots[i] = new Slot(field.id(), Wire.of(field.type()), i, encoder);
    }
    Arrays.sort(slots, Comparator.comparingInt(Slot::id));
  }

  @Override
  public void write(SpecializedGetters from, int index, WireBuffer out) {
    writeFields(from.getStruct(index, slots.length), out);
  }

  void writeFields(InternalRow struct, WireBuffer out) {
    int previousId = 0;
    for (Slot slot : slots) {
      if (!struct.isNullAt(slot.ordinal)) {
        slot.write(previousId, struct, slot.ordinal, out);
        previousId = slot.id;
      }
    }
    out.writeStop();
  }
}
