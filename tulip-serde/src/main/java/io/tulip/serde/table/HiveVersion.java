package io.tulip.serde.table;

import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hive.common.util.HiveVersionInfo;

/** Which Hive's classes are in this JVM. */
public final class HiveVersion {
  /** As in Spark. */
  public static final boolean IS_2 =
      PrimitiveObjectInspectorFactory.javaDateObjectInspector.getJavaPrimitiveClass()
          == java.sql.Date.class;

  /** Whether the tests run the hook on this version. */
  public static final boolean IS_TESTED = HiveVersionInfo.getVersion().matches("4\\.[12]\\..*");

  /** A metastore by itself may lack the classes that run statements. */
  public static final boolean HAS_SESSIONS =
      HiveVersion.class.getResource("/org/apache/hadoop/hive/ql/session/SessionState.class")
          != null;

  private HiveVersion() {}
}
