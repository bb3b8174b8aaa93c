package io.tulip.serde.row;

/** A service by which an engine that has no Hadoop counters counts what its readers skip. */
public interface SkipCounters {
  /** Does nothing outside that engine. */
  void add(String counter, long amount);
}
