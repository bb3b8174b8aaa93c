package io.tulip.it.spark;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The {@code tulip} command as a process, in a zone of its own. Its SQL runs on Hive 4. */
final class Command {
  private static final Path ROOT = Path.of(System.getProperty("tulip.root"));

  private Command() {}

  /** Returns standard output. */
  static String run(Object... arguments) throws IOException, InterruptedException {
    Path directory = TestSpark.newDirectory();
    Path out = directory.resolve("out");
    Path err = directory.resolve("err");
    var command =
        new ProcessBuilder(
                Stream.concat(Stream.of(launcherIn(directory)), Stream.of(arguments))
                    .map(Object::toString)
                    .toList())
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    command.environment().remove("SPARK_HOME");
    command
        .environment()
        .put("TULIP_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Duser.timezone=Australia/Lord_Howe");
    Process process = command.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ends in time").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(err)).isZero();
    return Files.readString(out);
  }

  /** One that sees no sources, or it might rebuild the jars under the running tests. */
  private static Path launcherIn(Path directory) throws IOException {
    for (String file : List.of("tulip", "pom.xml")) {
      Files.copy(ROOT.resolve(file), directory.resolve(file), COPY_ATTRIBUTES);
    }
    Files.setLastModifiedTime(directory.resolve("pom.xml"), FileTime.fromMillis(0));
    for (String module : List.of("tulip-bundle", "tulip-cli")) {
      Path link = Files.createDirectory(directory.resolve(module)).resolve("target");
      Files.createSymbolicLink(link, ROOT.resolve(module).resolve("target"));
    }
    return directory.resolve("tulip");
  }
}
