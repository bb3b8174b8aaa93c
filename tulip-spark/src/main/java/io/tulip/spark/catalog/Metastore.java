package io.tulip.spark.catalog;

import io.tulip.spark.interop.Scala;
import org.apache.spark.sql.SparkSession;
import scala.runtime.AbstractFunction0;

/**
 * Asks the Hive metastore behind a session. Its client may be of any version, in its own loader.
 */
public final class Metastore {
  private static final String LISTENERS = "hive.metastore.pre.event.listeners";
  private static final String LISTENER = "io.tulip.serde.TulipSchemaListener";

  private Metastore() {}

  /** Whether a change to a table's column list becomes a version of its history. */
  public static boolean followsColumnChanges(SparkSession spark) {
    Object client = Scala.call(spark.sharedState().externalCatalog().unwrapped(), "client");
    // On Hive 4's classes the SerDe itself sees to that.
    if (Scala.call(Scala.call(client, "version"), "fullVersion").toString().startsWith("4.")) {
      return true;
    }
    AbstractFunction0<String> ask =
        new AbstractFunction0<>() {
          @Override
          public String apply() {
            return listeners();
          }
        };
    return Scala.call(client, "withHiveState", ask).toString().contains(LISTENER);
  }

  private static String listeners() {
    try {
      Class<?> hive =
          Thread.currentThread()
              .getContextClassLoader()
              .loadClass("org.apache.hadoop.hive.ql.metadata.Hive");
      Object metastore = hive.getMethod("getMSC").invoke(hive.getMethod("get").invoke(null));
      return String.valueOf(
          metastore
              .getClass()
              .getMethod("getConfigValue", String.class, String.class)
              .invoke(metastore, LISTENERS, ""));
    } catch (ReflectiveOperationException refused) {
      // As by a hosted metastore, which takes no listener.
      return "";
    }
  }
}
