package io.tulip.serde.row;

import java.util.Arrays;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Hive's decimals of up to 18 digits to and from their unscaled longs. */
final class Decimals {
  // Hive 2.3 lacks the quick conversions.
  private static final boolean HAS_DECIMAL_64 =
      Arrays.stream(HiveDecimalWritable.class.getMethods())
          .anyMatch(method -> method.getName().equals("serialize64"));

  private Decimals() {}

  static void set(HiveDecimalWritable out, long unscaled, int scale) {
    if (HAS_DECIMAL_64) {
      out.deserialize64(unscaled, scale);
    } else {
      out.setFromLongAndScale(unscaled, scale);
    }
  }

  /** For a decimal that fits the scale and a long. */
  static long unscaled(HiveDecimalWritable decimal, int scale) {
    if (HAS_DECIMAL_64) {
      return decimal.serialize64(scale);
    }
    HiveDecimalWritable whole = new HiveDecimalWritable(decimal);
    whole.mutateScaleByPowerOfTen(scale);
    return whole.longValue();
  }
}
