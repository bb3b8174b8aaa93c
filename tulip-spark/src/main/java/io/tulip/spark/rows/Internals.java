package io.tulip.spark.rows;

import io.tulip.spark.interop.SparkVersion;
import org.apache.spark.sql.SparkSession;

/**
 * Whether {@link RowLoop} and {@link UnsafeRows} may run. They copy how Spark generates code and
 * lays out a row, which any minor version may change.
 */
public final class Internals {
  private static final String SETTING = "spark.tulip.internals";

  private Internals() {}

  public static boolean areAllowedIn(SparkSession spark) {
    return SparkVersion.IS_TESTED
        && !spark.sessionState().conf().getConfString(SETTING, "").trim().equalsIgnoreCase("false");
  }
}
