package io.tulip.ingest.infer;

/** The table that an input is added to, and that later inputs will be added to as well. */
public interface TargetTable {
  /** Whether its schema can change, and so can keep attributes for the next input. */
  boolean evolves();

  /** Hears of a new field that is always null, which is left out until it has a value. */
  void leaveOut(String path);

  /** Asks to replace the strings of a field, which is granted only if no row holds one. */
  boolean vacate(String path);

  /** Whether a field is NULL in every row. */
  boolean isAlwaysNull(String path);

  /** Whether every value that a field of bigints holds is exact as a double. */
  boolean fitsDouble(String path);
}
