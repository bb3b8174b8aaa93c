package io.tulip.it.hive;

import io.tulip.cli.hive.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The JVM's one embedded Hive. It takes seconds to start, so test classes share it until one asks
 * for other settings.
 */
final class RunningHive implements AutoCloseable {
  private EmbeddedHive hive;
  private Map<String, String> settings;
  private Path warehouse;
  private int opened;

  /** JUnit closes it after the last test. */
  static RunningHive of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(RunningHive.class);
  }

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

  @Override
  public void close() throws IOException {
    if (hive != null) {
      settings = null;
      hive.close();
    }
  }
}
