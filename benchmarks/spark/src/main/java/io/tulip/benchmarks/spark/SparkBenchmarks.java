package io.tulip.benchmarks.spark;

import io.tulip.benchmarks.report.Figure;
import io.tulip.benchmarks.report.Machine;
import io.tulip.benchmarks.report.Standings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the Spark races. The report goes to standard output, and progress to standard error. */
@Command(
    name = "benchmarks/run spark",
    sortOptions = false,
    description = "Races Tulip against Spark's Parquet and ORC on one thread, and prints Markdown.")
public final class SparkBenchmarks implements Callable<Integer> {
  @Option(
      names = "--race",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Job> jobs = List.of(Job.values());

  @Option(
      names = "--data",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(names = "--rows", paramLabel = "N", description = "Rows in a table (${DEFAULT-VALUE}).")
  private int rows = 2_000_000;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed turns of each format (${DEFAULT-VALUE}).")
  private int rounds = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "Untimed turns before each race, for at least this long (${DEFAULT-VALUE}).")
  private int warmUpSeconds = 15;

  @Option(
      names = "--serde",
      description = "Instead, races Hive tables without the extension against the Avro SerDe.")
  private boolean serDe;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SparkBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rows < 1 || rounds < 1) {
      System.err.println("--rows and --rounds must be at least 1");
      return CommandLine.ExitCode.USAGE;
    }
    File directory = Files.createTempDirectory("tulip-spark-benchmarks").toFile();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtil.fullyDelete(directory)));
    Map<Job, Standings> results = new EnumMap<>(Job.class);
    try (SparkSession spark = start(directory)) {
      for (Workload workload : workloads) {
        Tables tables =
            new Tables(workload, workload.load(spark, rows, directory), directory, serDe);
        for (Job job : jobs) {
          if (serDe && job.needsExtension()) {
            continue;
          }
          List<Figure> figures = race(job, tables);
          System.err.printf(
              "%s, %s: %s in %s ms%n",
              workload.dataSet(),
              job.title(),
              tables.formats(),
              figures.stream().map(figure -> Math.round(figure.value())).toList());
          results
              .computeIfAbsent(job, key -> new Standings(job.title(), "ms", tables.formats()))
              .add(workload.dataSet(), figures);
        }
        spark.sparkContext().getPersistentRDDs().values().foreach(rdd -> rdd.unpersist(true));
      }
      System.out.print(Machine.markdown(List.of()));
      System.out.printf(
          Locale.ROOT,
          "- Spark %s, %,d rows a table. Times are the median of %d rounds, ± half their range.%n",
          spark.version(),
          rows,
          rounds);
    }
    results.values().forEach(standings -> System.out.print("\n" + standings.markdown()));
    return 0;
  }

  private List<Figure> race(Job job, Tables tables) {
    long warmAt = System.nanoTime() + TimeUnit.SECONDS.toNanos(warmUpSeconds);
    do {
      round(job, tables, 0);
    } while (System.nanoTime() < warmAt);
    List<double[]> times = IntStream.range(0, rounds).mapToObj(i -> round(job, tables, i)).toList();
    return IntStream.range(0, tables.formats().size())
        .mapToObj(format -> times.stream().mapToDouble(round -> round[format]).toArray())
        .map(laps -> Figure.medianOf(laps, ""))
        .toList();
  }

  /**
   * Milliseconds by format. Each round starts with another, so that none always follows the same.
   */
  private static double[] round(Job job, Tables tables, int number) {
    double[] millis = new double[tables.formats().size()];
    Set<List<Set<Row>>> answers = new HashSet<>();
    for (int turn = 0; turn < millis.length; turn++) {
      int format = (number + turn) % millis.length;
      String name = tables.formats().get(format);
      job.prepare(tables, name);
      long start = System.nanoTime();
      Set<Row> answer = job.run(tables, name);
      millis[format] = (System.nanoTime() - start) / 1e6;
      answers.add(List.of(answer, number == 0 ? job.check(tables) : Set.of()));
    }
    if (answers.size() > 1) {
      throw new IllegalStateException("the formats disagree: " + answers);
    }
    return millis;
  }

  private SparkSession start(File directory) {
    System.setProperty("derby.stream.error.file", new File(directory, "derby.log").getPath());
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.warehouse.dir", directory.getPath())
        .config("spark.sql.extensions", serDe ? "" : "io.tulip.spark.TulipExtensions")
        .config("spark.sql.catalogImplementation", "hive")
        .config(
            "spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:races;create=true")
        .config("spark.hadoop.hive.exec.compress.output", true)
        .config("spark.hadoop.avro.output.codec", "zstandard")
        .config("spark.sql.shuffle.partitions", 1)

        // Parquet is slower with its default, INT96.
        .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
        .getOrCreate();
  }
}
