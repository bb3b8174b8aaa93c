package io.tulip.benchmarks.race;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A {@link Runner}'s JVM, which has this JVM's class path and options. */
final class Lane implements AutoCloseable {
  private final String name;
  private final Process process;

  Lane(Entry entry, List<String> jvmOptions) throws IOException {
    name = entry.name();
    List<String> command = new ArrayList<>();
    command.add(String.join(File.separator, System.getProperty("java.home"), "bin", "java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    jvmOptions.forEach(option -> command.add(option.replace("{}", name)));
    command.add(Runner.class.getName());
    command.addAll(entry.arguments());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    process = builder.start();
  }

  /** With a duration of zero, only waits until the runner is set up. */
  Stint run(Duration atLeast) throws IOException {
    process.outputWriter().write(atLeast.toNanos() + "\n");
    process.outputWriter().flush();
    return nextStint().orElseThrow(() -> new IOException("the JVM of " + name + " has failed"));
  }

  /** Lets the JVM leave by itself, so that a profiler in it can write its recording. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.inputReader().lines().forEach(System.err::println);
    process.onExit().join();
  }

  private Optional<Stint> nextStint() throws IOException {
    BufferedReader output = process.inputReader();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      Optional<Stint> stint = Stint.parse(line);
      if (stint.isPresent()) {
        return stint;
      }
      System.err.println(line);
    }
    return Optional.empty();
  }
}
