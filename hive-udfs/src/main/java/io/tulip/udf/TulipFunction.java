package io.tulip.udf;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** A function of one value and some constants. It gives NULL if any of them is NULL. */
abstract class TulipFunction extends GenericUDF {
  // Engines serialize a function, and initialize it again where it runs.
  private transient @Nullable Call call;

  /** Checks the arguments, and works out all that does not depend on the value. */
  abstract Call prepare(Arguments arguments);

  @Override
  public final ObjectInspector initialize(ObjectInspector[] inspectors)
      throws UDFArgumentException {
    try {
      Arguments arguments = new Arguments(inspectors);
      call = arguments.hasNullConstant() ? Call.ALWAYS_NULL : prepare(arguments);
      return call.result();
    } catch (TulipException e) {
      throw new UDFArgumentException(name() + ": " + e.getMessage());
    }
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object value = arguments[0].get();
    try {
      return value == null ? null : requireNonNull(call).body().apply(value);
    } catch (TulipException e) {
      throw new HiveException(e.in(name()).getMessage(), e);
    }
  }

  @Override
  public final String getDisplayString(String[] children) {
    return name() + "(" + String.join(", ", children) + ")";
  }

  private String name() {
    return getClass().getAnnotation(Description.class).name();
  }
}
