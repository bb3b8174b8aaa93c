package io.tulip.tables.hive;

/** Who will run a statement. */
public enum Engine {
  HIVE,
  SPARK
}
