package io.tulip.it.metastore;

import java.io.IOException;
import java.util.Map;

/** The JVM of a {@link HiveProcess} that is a Thrift metastore on Derby. */
final class MetastoreMain {
  private static final String PACKAGE = "org.apache.hadoop.hive.metastore.";

  private MetastoreMain() {}

  /** Takes its port, and the value of its listeners' setting. */
  public static void main(String[] arguments) throws Exception {
    // In place of Hive's schematool, which no jar here holds. It installs the settings too.
    HiveMain.open(
        Map.of(
            "metastore.thrift.bind.host",
            HiveProcess.HOST,
            "hive.metastore.pre.event.listeners",
            arguments[1],
            "hive.users.in.admin.role",
            System.getProperty("user.name"),
            "hive.metastore.event.db.notification.api.auth",
            "false"));
    Thread watch = new Thread(MetastoreMain::haltAtEndOfInput);
    watch.setDaemon(true);
    watch.start();

    Class<?> bridge = Class.forName(PACKAGE + "security.HadoopThriftAuthBridge");
    Class.forName(PACKAGE + "HiveMetaStore")
        .getMethod("startMetaStore", int.class, bridge)
        .invoke(null, Integer.parseInt(arguments[0]), bridge.getMethod("getBridge").invoke(null));
  }

  /** So that it ends with the tests' JVM, however that ends. */
  private static void haltAtEndOfInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException parentIsGone) {
      // As good as the end.
    }
    Runtime.getRuntime().halt(0);
  }
}
