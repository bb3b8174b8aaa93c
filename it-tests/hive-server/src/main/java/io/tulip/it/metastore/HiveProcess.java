package io.tulip.it.metastore;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A JVM with the class path of the {@code tulip} command, which holds Hive 4.1. Its directory may
 * have a {@code core-site.xml}.
 */
final class HiveProcess {
  static final String HOST = "127.0.0.1";

  final Process process;
  private final Path log;

  HiveProcess(Path directory, Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(System.getProperty("hive.jvm.args").split(" ")));
    command.addAll(List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8"));
    command.add(main.getName());
    command.addAll(List.of(arguments));

    List<String> classPath = new ArrayList<>(Jars.withBundle("tulip-cli"));
    classPath.add(Jars.ROOT.resolve("it-tests/hive-server/target/classes").toString());
    classPath.add(directory.toAbsolutePath().toString());
    log = directory.resolve("log");
    var builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectError(log.toFile());
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
    process = builder.start();
  }

  AssertionError failure(String what) throws IOException {
    return new AssertionError(what + "\n" + Files.readString(log));
  }

  void stop() {
    process.destroyForcibly().onExit().join();
  }
}
