package io.tulip.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hive.common.util.HiveVersionInfo;

/** What the figures were measured on. */
public final class Machine {
  private static final String UNKNOWN_PROCESSOR = "unknown processor";

  private Machine() {}

  public static String markdown(List<String> jvmOptions) {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    String options =
        Stream.concat(
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream(),
                jvmOptions.stream())
            .filter(option -> !option.startsWith("--add-opens"))
            .collect(Collectors.joining(" "));
    return """
        - Hardware: %s, %d cores, %d GiB, %s %s
        - JVM: %s %s, `%s`
        - Hive %s, Hadoop %s
        """
        .formatted(
            processor(),
            system.getAvailableProcessors(),
            Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
            system.getName(),
            system.getArch(),
            System.getProperty("java.vm.name"),
            Runtime.version(),
            options,
            HiveVersionInfo.getVersion(),
            VersionInfo.getVersion());
  }

  /** Java has no name for it, and on ARM neither has /proc/cpuinfo. */
  private static String processor() {
    try (BufferedReader lscpu = new ProcessBuilder("lscpu").start().inputReader()) {
      return lscpu
          .lines()
          .filter(line -> line.matches("(Vendor ID|Model name):.*\\w.*"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .reduce((vendor, model) -> vendor + " " + model)
          .orElse(UNKNOWN_PROCESSOR);
    } catch (IOException noLscpu) {
      return UNKNOWN_PROCESSOR;
    }
  }
}
