package io.tulip.spark;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.WireBuffer;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;

/** Puts Spark's values of one type on the wire. */
sealed interface ValueEncoder permits ScalarEncoder, ContainerEncoder, StructEncoder {
  /** Writes a value of a row or an array, which is not NULL. */
  void write(SpecializedGetters from, int index, WireBuffer out);

  static ValueEncoder of(String path, Type type, DataType spark) {
    SparkTypes.requireAlike(path, type, spark);
    if (type instanceof StructType struct) {
      return new StructEncoder(path, struct, spark);
    }
    return type instanceof ContainerType container
        ? new ContainerEncoder(path, container, spark)
        : new ScalarEncoder(path, (ScalarType) type, spark instanceof CharType);
  }
}
