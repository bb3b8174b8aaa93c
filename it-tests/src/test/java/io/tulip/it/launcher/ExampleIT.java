package io.tulip.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first command, as a process. */
class ExampleIT {
  private static final Path ROOT = Path.of(System.getProperty("tulip.root"));
  private static final String VERSION = System.getProperty("tulip.version");

  @TempDir Path checkout;
  @TempDir Path elsewhere;

  @Test
  void theExampleRunsTwiceFromAnotherDirectory() throws Exception {
    copyWithoutSources();

    for (int run = 0; run < 2; run++) {
      assertThat(runExample())
          .endsWith(
              "/docs\tbo\t404\tNULL\tNULL\t1-mon",
              "/home\tada\t200\tNULL\tNULL\t1-mon",
              "/home\tcy\t200\t{\"city\":\"Oslo\",\"lat\":59.9}\tNULL\t2-tue",
              "/home\tdi\ttimeout\t{\"city\":\"Lima\",\"lat\":-12.0}\tfeed\t3-wed");
    }
  }

  /** A source saved while the tests run would have the launcher rebuild the jars under them. */
  private void copyWithoutSources() throws IOException {
    for (String file :
        List.of(
            "tulip",
            "pom.xml",
            "tulip-bundle/target/tulip-bundle-" + VERSION + ".jar",
            "tulip-cli/target/tulip-cli-" + VERSION + ".jar",
            // Last, since its date is the date of the build.
            "tulip-cli/target/dependencies.classpath")) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.copy(ROOT.resolve(file), checkout.resolve(file));
    }
  }

  private List<String> runExample() throws IOException, InterruptedException {
    Path out = elsewhere.resolve("out");
    Path err = elsewhere.resolve("err");
    String example = ROOT.resolve("examples/evolution.sql").toString();
    var command =
        new ProcessBuilder(
                checkout.resolve("tulip").toString(), "sql", "-f", example, "--format", "tsv")
            .directory(elsewhere.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    command.environment().put("TULIP_JAVA_OPTS", "-XX:TieredStopAtLevel=1");

    Process process = command.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ends in time").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(err)).isZero();
    assertThat(Files.readString(err)).doesNotContain("Building Tulip");
    return Files.readAllLines(out);
  }
}
