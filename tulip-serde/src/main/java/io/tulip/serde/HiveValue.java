package io.tulip.serde;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** One reusable Hive object, of the kind that {@link Inspectors} describe. */
public interface HiveValue {
  /** Fills the object from a value that is not NULL, and returns it. */
  Object read(Vector vector, int index);

  default @Nullable Object readNullable(Vector vector, int index) {
    return vector.isNull(index) ? null : read(vector, index);
  }

  static HiveValue of(Type type) {
    if (type instanceof StructType struct) {
      return new StructValue(struct);
    }
    if (type instanceof ContainerType container) {
      return new ContainerValue(container);
    }
    ScalarType scalar = (ScalarType) type;
    return switch (scalar.kind()) {
      case BOOLEAN -> reusing(new BooleanWritable(), (out, in, i) -> out.set(in.values[i] != 0));
      case TINYINT -> reusing(new ByteWritable(), (out, in, i) -> out.set((byte) in.values[i]));
      case SMALLINT -> reusing(new ShortWritable(), (out, in, i) -> out.set((short) in.values[i]));
      case INT -> reusing(new IntWritable(), (out, in, i) -> out.set((int) in.values[i]));
      case BIGINT -> reusing(new LongWritable(), (out, in, i) -> out.set(in.values[i]));
      case FLOAT -> reusing(new FloatWritable(), (out, in, i) -> out.set((float) in.doubleAt(i)));
      case DOUBLE -> reusing(new DoubleWritable(), (out, in, i) -> out.set(in.doubleAt(i)));
      case DECIMAL ->
          reusing(new HiveDecimalWritable(), (out, in, i) -> setDecimal(out, scalar, in, i));
      case STRING ->
          reusing(new Text(), (out, in, i) -> out.set(in.bytes, in.startAt(i), in.lengthAt(i)));
      case BINARY ->
          reusing(
              new BytesWritable(),
              (out, in, i) -> out.set(in.bytes, in.startAt(i), in.lengthAt(i)));
      case VARCHAR ->
          reusing(
              new HiveVarcharWritable(),
              (out, in, i) -> out.set(in.stringAt(i), scalar.precision()));
      case CHAR ->
          reusing(
              new HiveCharWritable(), (out, in, i) -> out.set(in.stringAt(i), scalar.precision()));
      case DATE -> Temporals.ENGINE.date();
      case TIMESTAMP -> Temporals.ENGINE.timestamp(scalar);
    };
  }

  static void setDecimal(HiveDecimalWritable out, ScalarType type, ScalarVector in, int index) {
    if (type.isWideDecimal()) {
      out.setFromBigIntegerBytesAndScale(
          in.bytes, in.startAt(index), in.lengthAt(index), type.scale());
    } else {
      out.setFromLongAndScale(in.values[index], type.scale());
    }
  }

  /** Sets an object to a vector's value. */
  interface Setter<T> {
    void set(T out, ScalarVector in, int index);
  }

  static <T> HiveValue reusing(T object, Setter<T> setter) {
    return (vector, index) -> {
      setter.set(object, (ScalarVector) vector, index);
      return object;
    };
  }
}
