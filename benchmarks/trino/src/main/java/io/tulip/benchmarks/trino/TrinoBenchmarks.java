package io.tulip.benchmarks.trino;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.query.Choices;
import io.tulip.benchmarks.query.Query;
import io.tulip.benchmarks.query.Rounds;
import io.tulip.benchmarks.report.Standings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the Trino races. The report goes to standard output, and progress to standard error. */
@Command(
    name = "benchmarks/run trino",
    sortOptions = false,
    description = "Races Tulip against Trino's Parquet and ORC in one server, and prints Markdown.")
public final class TrinoBenchmarks implements Callable<Integer> {
  enum Race {
    SCAN,
    LOGS,
    TPCH
  }

  @Option(
      names = "--race",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Race> races = List.of(Race.values());

  @Option(
      names = "--data",
      split = ",",
      paramLabel = "NAME",
      description = "What to scan (${DEFAULT-VALUE}).")
  private List<String> dataSets = List.of("lineitem", "store_sales", "wide", "nested");

  @Option(
      names = "--query",
      split = ",",
      paramLabel = "NAME",
      description = "Only these queries on the log, or of q1 to q22.")
  private List<String> queries = new ArrayList<>();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows in a table that is scanned (${DEFAULT-VALUE}).")
  private int rows = 4_000_000;

  @Option(
      names = "--log-rows",
      paramLabel = "N",
      description = "Rows in the log (${DEFAULT-VALUE}).")
  private int logRows = 12_000_000;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed turns of each format (${DEFAULT-VALUE}).")
  private int rounds = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "Untimed turns before each query, for at least this long (${DEFAULT-VALUE}).")
  private int warmUpSeconds = 10;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description =
          "Keeps all the tables for later runs. Empty it if a writer or a generator changes.")
  private @Nullable Path kept;

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "For the server, such as a profiler's.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new TrinoBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Path directory =
        kept == null
            ? Files.createTempDirectory("tulip-trino-benchmarks")
            : Files.createDirectories(kept).toAbsolutePath();
    List<String> options =
        new ArrayList<>(
            List.of("-Xms6g", "-Xmx6g", "-XX:+AlwaysPreTouch", "-XX:G1HeapRegionSize=32M"));
    options.addAll(jvmOptions);
    try (Warehouse warehouse = new Warehouse(directory, options)) {
      System.out.printf(
          "- Trino %s, `%s`, on %d cores. Times are the median of %d rounds, ± half their range.%n",
          warehouse.run("SELECT version()").get(0),
          String.join(" ", options),
          Runtime.getRuntime().availableProcessors(),
          rounds);
      var course =
          new Races(
              warehouse,
              new Rounds(rounds, warmUpSeconds),
              all -> Choices.pick(all, Query::name, queries));
      for (Race race : races) {
        List<Standings> results =
            switch (race) {
              case SCAN -> course.scans(dataSets.stream().map(DataSet::named).toList(), rows);
              case LOGS -> course.logs(logRows);
              case TPCH -> course.tpch();
            };
        results.forEach(standings -> System.out.print("\n" + standings.markdown()));
      }
    } finally {
      if (kept == null) {
        FileUtil.fullyDelete(directory.toFile());
      }
    }
    return 0;
  }
}
