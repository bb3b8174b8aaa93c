package io.tulip.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hive.common.util.HiveVersionInfo;

/** What the figures were measured on. */
public final class Machine {
  private static final File CPU_INFO = new File("/proc/cpuinfo");

  private Machine() {}

  public static String markdown(List<String> jvmOptions) throws IOException {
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

  private static String processor() throws IOException {
    List<String> lines = CPU_INFO.canRead() ? Files.readAllLines(CPU_INFO.toPath()) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("an unnamed processor");
  }
}
