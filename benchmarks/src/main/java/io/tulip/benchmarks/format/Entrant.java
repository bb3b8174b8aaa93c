package io.tulip.benchmarks.format;

/** Whatever runs in a race. */
public interface Entrant {
  /** The one that all others are measured against. */
  String BASELINE = "tulip";

  String name();
}
