package io.tulip.spark.write;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.spark.types.SparkTypes;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;

/** Puts Spark's values of one type into a sink. */
sealed interface ValueEncoder permits ScalarEncoder, ContainerEncoder, StructEncoder {
  /** Writes a value of a row or an array, which is not NULL. */
  void write(SpecializedGetters from, int index, RowSink sink);

  static ValueEncoder of(Slot slot, DataType spark) {
    SparkTypes.requireAlike(slot.path(), slot.type(), spark);
    if (slot.type() instanceof StructType) {
      return new StructEncoder(slot, spark);
    }
    return slot.type() instanceof ContainerType
        ? new ContainerEncoder(slot, spark)
        : new ScalarEncoder(slot, spark instanceof CharType);
  }
}
