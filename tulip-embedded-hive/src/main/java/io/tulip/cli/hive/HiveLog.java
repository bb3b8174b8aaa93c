package io.tulip.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;

/** Sends the logs of Hive, Tez, Hadoop and Derby to files that cannot grow without end. */
final class HiveLog {
  private static final String LINE = "%d %-5p [%t] %c{1}: %m%n";

  private HiveLog() {}

  static void writeTo(Path directory) throws IOException {
    Files.createDirectories(directory);
    System.setProperty("derby.stream.error.file", directory.resolve("derby.log").toString());

    Level level = Level.toLevel(System.getProperty("tulip.log.level"), Level.WARN);
    var log = ConfigurationBuilderFactory.newConfigurationBuilder();
    log.add(
        log.newAppender("file", "RollingFile")
            .addAttribute("fileName", directory.resolve("hive.log").toString())
            .addAttribute("filePattern", directory.resolve("hive.log.%i").toString())
            .add(log.newLayout("PatternLayout").addAttribute("pattern", LINE))
            .addComponent(log.newComponent("SizeBasedTriggeringPolicy").addAttribute("size", "10M"))
            .addComponent(log.newComponent("DefaultRolloverStrategy").addAttribute("max", 1)));
    log.add(log.newRootLogger(level).add(log.newAppenderRef("file")));
    log.add(log.newLogger("io.tulip", level.isLessSpecificThan(Level.INFO) ? level : Level.INFO));
    // It finds the same faults in Hive's own mapping at every start.
    log.add(log.newLogger("DataNucleus", Level.ERROR));
    BuiltConfiguration configuration = log.build();
    Configurator.reconfigure(configuration);

    var failures = new FailureRecorder();
    failures.start();
    configuration.getRootLogger().addAppender(failures, Level.ERROR, null);
  }

  private static final class FailureRecorder extends AbstractAppender {
    FailureRecorder() {
      super("failures", null, null, true, Property.EMPTY_ARRAY);
    }

    @Override
    public void append(LogEvent event) {
      if (event.getThrown() instanceof SQLException failure) {
        ServerFailures.record(failure);
      }
    }
  }
}
