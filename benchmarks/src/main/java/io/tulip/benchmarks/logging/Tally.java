package io.tulip.benchmarks.logging;

import java.util.List;

/** Sums up values in order. One that is not exact takes a string's length and last character. */
public final class Tally {
  private final boolean exact;
  private long sum;

  public Tally(boolean exact) {
    this.exact = exact;
  }

  public long sum() {
    return sum;
  }

  Tally add(long value) {
    sum = 31 * sum + value;
    return this;
  }

  Tally add(boolean value) {
    return add(value ? 1 : 0);
  }

  Tally add(String value) {
    return add(exact ? value.hashCode() : value.length() + value.charAt(value.length() - 1));
  }

  Tally add(List<String> values) {
    for (int i = 0; i < values.size(); i++) {
      add(values.get(i));
    }
    return this;
  }

  Tally addDouble(double value) {
    return add(Double.doubleToRawLongBits(value));
  }
}
