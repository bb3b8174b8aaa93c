package io.tulip.inputformat;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Timestamps;
import io.tulip.core.vector.Vector;
import io.tulip.serde.row.ScalarValue;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** The {@link VectorFiller}s of scalars. */
final class ScalarFillers {
  private ScalarFillers() {}

  static VectorFiller of(ScalarType type) {
    return switch (type.shape()) {
      case BOOLEAN, INTEGER, DATE -> ScalarFillers::fillLongs;
      case FLOATING -> ScalarFillers::fillDoubles;
      case TEXT, BINARY -> new BytesFiller();
      case DECIMAL -> (from, to) -> fillDecimals(type, from, to);
      case TIMESTAMP -> (from, to) -> fillTimestamps(type, from, (TimestampColumnVector) to);
    };
  }

  private static void fillLongs(Vector from, ColumnVector to) {
    System.arraycopy(((ScalarVector) from).values, 0, ((LongColumnVector) to).vector, 0, from.size);
  }

  private static void fillDoubles(Vector from, ColumnVector to) {
    long[] bits = ((ScalarVector) from).values;
    double[] doubles = ((DoubleColumnVector) to).vector;
    for (int i = 0, size = from.size; i < size; i++) {
      doubles[i] = Double.longBitsToDouble(bits[i]);
    }
  }

  /** Points at the bytes where they lie. */
  private static final class BytesFiller implements VectorFiller {
    // Copying references in bulk spares a garbage-collector barrier for each.
    private byte[][] arrays = {};

    @Override
    public void fillValues(Vector from, ColumnVector to) {
      long[] slices = ((ScalarVector) from).values;
      byte[] bytes = ((ScalarVector) from).bytes;
      int size = from.size;
      if (arrays.length < size) {
        arrays = new byte[slices.length][];
      }
      if (size > 0 && arrays[0] != bytes) {
        Arrays.fill(arrays, bytes);
      }
      BytesColumnVector target = (BytesColumnVector) to;
      System.arraycopy(arrays, 0, target.vector, 0, size);
      int[] starts = target.start;
      int[] lengths = target.length;
      for (int i = 0; i < size; i++) {
        long slice = slices[i];
        starts[i] = ScalarVector.start(slice);
        lengths[i] = ScalarVector.length(slice);
      }
    }
  }

  /** Hive picks the vector's class for each query: DECIMAL_64 is the unscaled long. */
  private static void fillDecimals(ScalarType type, Vector from, ColumnVector to) {
    if (!(to instanceof DecimalColumnVector decimals)) {
      fillLongs(from, to);
      return;
    }
    for (int i = 0; i < from.size; i++) {
      if (!from.isNull(i)) {
        ScalarValue.setDecimal(decimals.vector[i], type, (ScalarVector) from, i);
      }
    }
  }

  private static void fillTimestamps(ScalarType type, Vector from, TimestampColumnVector to) {
    to.setIsUTC(true);
    to.setUsingProlepticCalendar(true);
    for (int i = 0; i < from.size; i++) {
      int nano = Timestamps.nano(type, from, i);
      to.time[i] = Timestamps.epochSecond(type, from, i) * 1_000 + nano / 1_000_000;
      to.nanos[i] = nano;
    }
  }
}
