package io.tulip.spark.catalog;

import io.tulip.spark.interop.Scala;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import scala.runtime.AbstractFunction0;

/**
 * Asks the Hive metastore behind a session. Its client may be of any version, in its own loader.
 */
public final class Metastore {
  private static final String CLIENT = "org.apache.spark.sql.hive.client.HiveClient";
  private static final String LISTENERS = "hive.metastore.pre.event.listeners";
  private static final String LISTENER = "io.tulip.serde.TulipSchemaListener";

  private Metastore() {}

  public static boolean isIn(SparkSession spark) {
    return spark
        .sharedState()
        .externalCatalog()
        .unwrapped()
        .getClass()
        .getSimpleName()
        .equals("HiveExternalCatalog");
  }

  /** Whether a change to a table's column list becomes a version of its history. */
  public static boolean followsColumnChanges(SparkSession spark) {
    // On Hive 4's classes the SerDe itself sees to that.
    return Scala.call(callClient(spark, "version"), "fullVersion").toString().startsWith("4.")
        || withClient(spark, Metastore::listeners).contains(LISTENER);
  }

  /** Runs with the client as the thread's, and its loader as the thread's class loader. */
  @SuppressWarnings("unchecked") // Reflection has lost the type.
  static <T> T withClient(SparkSession spark, Supplier<T> action) {
    AbstractFunction0<T> function =
        new AbstractFunction0<>() {
          @Override
          public T apply() {
            return action.get();
          }
        };
    return (T) callClient(spark, "withHiveState", function);
  }

  /** By its interface: its class names types that Hive 3 removed, so reflection cannot list it. */
  private static Object callClient(SparkSession spark, String method, Object... arguments) {
    Object client = Scala.call(spark.sharedState().externalCatalog().unwrapped(), "client");
    try {
      Class<?> type = client.getClass().getClassLoader().loadClass(CLIENT);
      return Scala.callAs(type, client, method, arguments);
    } catch (ClassNotFoundException e) {
      throw Scala.rethrow(e);
    }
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
