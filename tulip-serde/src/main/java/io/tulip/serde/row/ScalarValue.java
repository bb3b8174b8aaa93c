package io.tulip.serde.row;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.vector.Vector;
import io.tulip.serde.table.HiveTypes;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** A scalar as one of Hive's writables. */
public final class ScalarValue extends HiveValue {
  private final ScalarType type;
  private final PrimitiveCategory category;
  private final Temporals temporals;
  private final Object out;

  ScalarValue(ScalarType type, Temporals temporals) {
    this.temporals = temporals;
    this.type = type;
    this.category = ((PrimitiveTypeInfo) HiveTypes.toHive(type)).getPrimitiveCategory();
    this.out =
        switch (category) {
          case BOOLEAN -> new BooleanWritable();
          case BYTE -> new ByteWritable();
          case SHORT -> new ShortWritable();
          case INT -> new IntWritable();
          case LONG -> new LongWritable();
          case FLOAT -> new FloatWritable();
          case DOUBLE -> new DoubleWritable();
          case DECIMAL -> new HiveDecimalWritable();
          case STRING -> new Text();
          case VARCHAR -> new HiveVarcharWritable();
          case CHAR -> new HiveCharWritable();
          case BINARY -> new BytesWritable();
          case DATE -> temporals.newDate();
          default -> temporals.newTimestamp();
        };
  }

  public static void setDecimal(HiveDecimalWritable out, ScalarType type, ScalarVector in, int i) {
    if (type.isWideDecimal()) {
      out.setFromBigIntegerBytesAndScale(in.bytes, in.startAt(i), in.lengthAt(i), type.scale());
    } else {
      Decimals.set(out, in.values[i], type.scale());
    }
  }

  @Override
  public Object read(Vector vector, int i) {
    if (category == PrimitiveCategory.TIMESTAMP) {
      temporals.setTimestamp(
          out, Timestamps.epochSecond(type, vector, i), Timestamps.nano(type, vector, i));
      return out;
    }
    ScalarVector in = (ScalarVector) vector;
    switch (category) {
      case BOOLEAN -> ((BooleanWritable) out).set(in.values[i] != 0);
      case BYTE -> ((ByteWritable) out).set((byte) in.values[i]);
      case SHORT -> ((ShortWritable) out).set((short) in.values[i]);
      case INT -> ((IntWritable) out).set((int) in.values[i]);
      case LONG -> ((LongWritable) out).set(in.values[i]);
      case FLOAT -> ((FloatWritable) out).set((float) in.doubleAt(i));
      case DOUBLE -> ((DoubleWritable) out).set(in.doubleAt(i));
      case DECIMAL -> setDecimal((HiveDecimalWritable) out, type, in, i);
      case STRING -> ((Text) out).set(in.bytes, in.startAt(i), in.lengthAt(i));
      case VARCHAR -> ((HiveVarcharWritable) out).set(in.stringAt(i), type.precision());
      case CHAR -> ((HiveCharWritable) out).set(in.stringAt(i), type.precision());
      case BINARY -> ((BytesWritable) out).set(in.bytes, in.startAt(i), in.lengthAt(i));
      default -> temporals.setDate(out, (int) in.values[i]);
    }
    return out;
  }
}
