package io.tulip.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command as a process, which is given no chance to tidy up. */
class KilledIngestIT {
  private static final int DAYS = 12;

  @TempDir Path directory;

  @Test
  void killedWhilePublishingItLeavesWholeFilesAndTheNextRunAddsTheRest() throws Exception {
    List<String> rows =
        IntStream.range(0, 10 * DAYS)
            .mapToObj(n -> "{\"n\":%d,\"day\":%d}".formatted(n, n % DAYS))
            .toList();
    Files.write(directory.resolve("in.jsonl"), rows);
    String[] ingest = {"ingest", "in.jsonl", "--table", "t", "--partition-from", "ds=day"};
    Path table = directory.resolve("tulip-warehouse/tables/t");

    Process killed = start(ingest);
    try {
      while (killed.isAlive() && !Files.exists(table.resolve("ds=1"))) {
        Thread.sleep(1);
      }
    } finally {
      killed.destroyForcibly().waitFor();
    }

    assertThat(run("cat", table.toString()))
        .isNotEmpty()
        .isSubsetOf(rows)
        .hasSizeLessThan(rows.size());
    run(ingest);
    assertThat(run("cat", table.toString())).containsExactlyInAnyOrderElementsOf(rows);
  }

  private List<String> run(String... arguments) throws Exception {
    Process process = start(arguments);
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ends in time").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(directory.resolve("err"))).isZero();
    return Files.readAllLines(directory.resolve("out"));
  }

  private Process start(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Djava.io.tmpdir=" + directory, "io.tulip.cli.Tulip"));
    command.addAll(List.of(arguments));
    var process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(directory.resolve("out").toFile())
            .redirectError(directory.resolve("err").toFile());
    process.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return process.start();
  }
}
