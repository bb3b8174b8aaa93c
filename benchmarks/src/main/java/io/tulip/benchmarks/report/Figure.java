package io.tulip.benchmarks.report;

import java.util.Arrays;
import java.util.Locale;

/**
 * One measurement.
 *
 * @param spread half the range of the rounds, as a share of the value
 */
public record Figure(double value, double spread, String remark) {
  public static Figure exactly(double value) {
    return new Figure(value, 0, "");
  }

  public static Figure medianOf(double[] rounds, String remark) {
    double[] sorted = Arrays.stream(rounds).sorted().toArray();
    int last = sorted.length - 1;
    double median = (sorted[last / 2] + sorted[(last + 1) / 2]) / 2;
    return new Figure(median, (sorted[last] - sorted[0]) / 2 / median, remark);
  }

  String text() {
    return String.format(Locale.ROOT, value < 1_000 ? "%.1f" : "%,.0f", value)
        + (spread == 0 ? "" : String.format(Locale.ROOT, " ±%.0f%%", spread * 100))
        + (remark.isEmpty() ? "" : " (" + remark + ")");
  }
}
