package io.tulip.cli.table;

/** Who will run a statement. */
public enum Engine {
  HIVE,
  SPARK
}
