package io.tulip.it.hive;

import io.tulip.cli.hive.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * The JVM's one embedded Hive. It takes seconds to start, so test classes share it until one asks
 * for other settings.
 */
final class RunningHive {
  // Not in JUnit's store, which a fork closes after each test class.
  static final RunningHive INSTANCE = new RunningHive();

  private EmbeddedHive hive;
  private Map<String, String> settings;
  private Path warehouse;
  private int opened;

  private RunningHive() {}

  Connection connect(Map<String, String> wanted) throws IOException, SQLException {
    if (!wanted.equals(settings)) {
      close();
      // Left in the build directory until the next run, for its logs.
      warehouse = Path.of("warehouse-" + ++opened).toAbsolutePath();
      FileUtils.deleteDirectory(warehouse.toFile());
      hive = EmbeddedHive.open(warehouse, wanted);
      settings = wanted;
    }
    return hive.connect();
  }

  Path tables() {
    return warehouse.resolve("tables");
  }

  Path log() {
    return warehouse.resolve("logs/hive.log");
  }

  void close() throws IOException {
    if (hive != null) {
      settings = null;
      hive.close();
    }
  }
}
