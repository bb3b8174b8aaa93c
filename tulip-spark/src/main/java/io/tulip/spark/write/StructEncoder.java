package io.tulip.spark.write;

import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.spark.types.SparkTypes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** Writes a struct's fields. They match by name, and those that Spark lacks are NULL. */
public final class StructEncoder implements ValueEncoder {
  private final Slot slot;
  private final int[] ordinals;
  private final ValueEncoder[] fields;

  StructEncoder(Slot slot, DataType spark) {
    this(slot, spark, IntStream.range(0, SparkTypes.fields(spark).size()).toArray());
  }

  /** {@code ordinals} says where each field is in Spark's rows, which may have others too. */
  public StructEncoder(Slot slot, DataType spark, int[] ordinals) {
    this.slot = slot;
    this.ordinals = ordinals;
    StructType type = (StructType) slot.type();
    int[] positions = SparkTypes.positions(slot.path(), type, spark);
    List<StructField> given = SparkTypes.fields(spark);
    fields = new ValueEncoder[positions.length];
    Arrays.setAll(
        fields,
        i -> ValueEncoder.of(slot.of(type.fields().get(positions[i])), given.get(i).dataType()));
  }

  @Override
  public void write(SpecializedGetters from, int index, RowSink sink) {
    writeFields(from.getStruct(index, fields.length), sink);
  }

  public void writeFields(InternalRow struct, RowSink sink) {
    slot.beginStruct(sink);
    for (int i = 0; i < fields.length; i++) {
      int ordinal = ordinals[i];
      if (!struct.isNullAt(ordinal)) {
        fields[i].write(struct, ordinal, sink);
      }
    }
    slot.endStruct(sink);
  }
}
