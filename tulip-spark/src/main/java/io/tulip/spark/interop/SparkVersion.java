package io.tulip.spark.interop;

import org.apache.spark.package$;

/** Which Spark this is. */
public final class SparkVersion {
  /** Whether the tests run on this minor version. Only then may Tulip lean on its internals. */
  public static final boolean IS_TESTED =
      package$.MODULE$.SPARK_VERSION().matches("(3\\.5|4\\.[013])\\..*");

  private SparkVersion() {}
}
