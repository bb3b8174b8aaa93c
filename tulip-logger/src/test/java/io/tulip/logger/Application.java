package io.tulip.logger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.logger.LogDirectory.Hit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A JVM of its own that logs as its standard input tells it, and returns from main at the end. */
final class Application implements AutoCloseable {
  private final Process process;

  Application(LogDirectory directory) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName(),
                directory.path().toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  Application run(String... commands) throws IOException {
    for (String command : commands) {
      begin(command);
      awaitDone();
    }
    return this;
  }

  void begin(String command) throws IOException {
    process.outputWriter().write(command + "\n");
    process.outputWriter().flush();
  }

  void awaitDone() throws IOException {
    assertThat(process.inputReader().readLine()).isEqualTo("done");
  }

  void returnFromMain() throws IOException {
    process.getOutputStream().close();
    assertThat(process.onExit().join().exitValue()).isZero();
  }

  /** Signals through the handle, since {@link Process#destroy} also ends the standard input. */
  void sigterm() {
    process.toHandle().destroy();
    assertThat(process.onExit().join().exitValue()).isEqualTo(128 + 15);
  }

  void sigkill() {
    process.toHandle().destroyForcibly();
    assertThat(process.onExit().join().exitValue()).isEqualTo(128 + 9);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  static final class Program {
    private final LogDirectory directory;
    private RowLogger<Hit> logger;
    private int next;

    private Program(LogDirectory directory) {
      this.directory = directory;
    }

    public static void main(String[] arguments) throws IOException {
      Program program = new Program(new LogDirectory(Path.of(arguments[0])));
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String command; (command = commands.readLine()) != null; ) {
        program.run(command);
        System.out.println("done");
      }
    }

    private void run(String command) {
      String[] words = command.split(" ", 2);
      try {
        switch (words[0]) {
          case "wait" -> {}
          case "open" -> logger = directory.open();
          case "close" -> logger.close();
          case "log" -> log(Integer.parseInt(words[1]));
          case "read" -> Files.readAllBytes(directory.hidden(words[1]));
          case "probe" -> requireLocked(directory.hidden(".journal"));
          case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(() -> runLast(words[1])));
          default -> throw new IllegalArgumentException(command);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** Waits for the logger's own hook to publish its file. */
    private void runLast(String commands) {
      try {
        while (directory.visible().isEmpty()) {
          Thread.sleep(5);
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
      for (String command : commands.split(", ", 0)) {
        run(command);
      }
    }

    private static void requireLocked(Path file) throws IOException {
      try (FileChannel channel = FileChannel.open(file)) {
        assertThat(channel.tryLock(0, Long.MAX_VALUE, true)).isNull();
      }
    }

    private void log(int rows) throws IOException {
      for (int i = 0; i < rows; i++) {
        logger.log(new Hit(next++, "ann"));
      }
    }
  }
}
