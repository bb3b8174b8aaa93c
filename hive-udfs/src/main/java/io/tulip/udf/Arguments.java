package io.tulip.udf;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** A call's arguments as they are known before it runs. */
final class Arguments {
  private final ObjectInspector[] inspectors;

  Arguments(ObjectInspector[] inspectors) {
    this.inspectors = inspectors;
  }

  int count() {
    return inspectors.length;
  }

  void require(int least, int most, String usage) {
    if (count() < least || count() > most) {
      throw new TulipException("it takes " + usage + ", but is given " + count() + " argument(s)");
    }
  }

  boolean hasNullConstant() {
    return Stream.of(inspectors)
        .skip(1)
        .anyMatch(
            one ->
                one instanceof VoidObjectInspector
                    || (one instanceof ConstantObjectInspector constant
                        && constant.getWritableConstantValue() == null));
  }

  ObjectInspector first() {
    return inspectors[0];
  }

  /** A body that takes the first argument as a bare row. */
  Function<Object, @Nullable Object> onRow(Function<BytesWritable, @Nullable Object> body) {
    if (first() instanceof VoidObjectInspector) {
      return value -> null;
    }
    if (!(first() instanceof BinaryObjectInspector binary)) {
      throw new TulipException("the row must be binary, not " + first().getTypeName());
    }
    return value -> body.apply(binary.getPrimitiveWritableObject(value));
  }

  String constant(int index, String what) {
    if (!(inspectors[index] instanceof ConstantObjectInspector constant
        && constant instanceof StringObjectInspector)) {
      throw new TulipException("the " + what + " must be a constant string");
    }
    return constant.getWritableConstantValue().toString();
  }

  /** The second argument: a history's text, or its form in a table's properties. */
  History history() {
    String text = constant(1, "history");
    try {
      return History.parse(text);
    } catch (TulipException e) {
      if (!text.contains("%")) {
        throw new TulipException("cannot read the history: " + e.getMessage(), e);
      }
      return PropertyForm.read(Map.of(PropertyForm.KEY, text)::get).orElseThrow();
    }
  }
}
