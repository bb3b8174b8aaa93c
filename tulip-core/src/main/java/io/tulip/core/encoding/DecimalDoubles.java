package io.tulip.core.encoding;

/** Both directions of {@link Encoding#DECIMAL}: 12.75 is stored as 1275 with two digits. */
final class DecimalDoubles {
  static final int MAX_DIGITS = 15;
  static final int NOT_DECIMAL = -1;

  private static final long MAX_EXACT = 1L << 53;

  private DecimalDoubles() {}

  /** Fills {@code out} and returns the fewest digits that give every double back bit for bit. */
  static int scale(long[] doubles, int count, long[] out) {
    search:
    for (int digits = 0, failed = 0; digits <= MAX_DIGITS; digits++) {
      double power = power(digits);
      // Start at the value that needed more digits: it probably still does.
      for (int n = 0, i = failed; n < count; n++, i = i + 1 == count ? 0 : i + 1) {
        long scaled = (long) Math.rint(Double.longBitsToDouble(doubles[i]) * power);
        if (unscale(scaled, power) != doubles[i] || scaled > MAX_EXACT || scaled < -MAX_EXACT) {
          failed = i;
          continue search;
        }
        out[i] = scaled;
      }
      return digits;
    }
    return NOT_DECIMAL;
  }

  static Decoder decoder(int digits, Decoder integers) {
    double power = power(digits);
    return (from, count, out) -> {
      integers.read(from, count, out);
      for (int i = 0; i < count; i++) {
        out[i] = unscale(out[i], power);
      }
    };
  }

  private static long unscale(long scaled, double power) {
    return Double.doubleToRawLongBits((double) scaled / power);
  }

  private static double power(int digits) {
    // Exact: Math.pow promises that for an integer result which a double holds.
    return Math.pow(10, digits);
  }
}
