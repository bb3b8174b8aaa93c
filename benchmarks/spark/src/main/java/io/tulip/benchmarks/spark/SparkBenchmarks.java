package io.tulip.benchmarks.spark;

import io.tulip.benchmarks.query.Choices;
import io.tulip.benchmarks.query.LogQueries;
import io.tulip.benchmarks.query.Query;
import io.tulip.benchmarks.query.QueryOptions;
import io.tulip.benchmarks.query.Rounds;
import io.tulip.benchmarks.query.TableFiles;
import io.tulip.benchmarks.report.Figure;
import io.tulip.benchmarks.report.Machine;
import io.tulip.benchmarks.report.Standings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows in a table (2000000; 12000000 with --logs).")
  private @Nullable Integer givenRows;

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
      names = "--logs",
      description = "Instead, races queries on a log against peers with bloom filters.")
  private boolean logs;

  @Option(
      names = "--store",
      description = "Instead, races the queries scan2 and request on a simulated object store.")
  private boolean store;

  @Option(
      names = "--format",
      split = ",",
      paramLabel = "NAME",
      description =
          "With --logs or --store, any of tulip, parquet, parquet_small and (with --logs) orc.")
  private List<String> formats = new ArrayList<>();

  @Mixin private QueryOptions queryOptions = new QueryOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Spec private @Nullable CommandSpec spec;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SparkBenchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (rows() < 1 || rounds < 1) {
      System.err.println("--rows and --rounds must be at least 1");
      return CommandLine.ExitCode.USAGE;
    }
    if (Stream.of(serDe, logs, store).filter(isOn -> isOn).count() > 1) {
      System.err.println("choose one of --serde, --logs and --store");
      return CommandLine.ExitCode.USAGE;
    }
    File directory = Files.createTempDirectory("tulip-spark-benchmarks").toFile();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtil.fullyDelete(directory)));
    Rounds timer = new Rounds(rounds, warmUpSeconds);
    Collection<Standings> results;
    try (SparkSession spark = start(directory)) {
      results =
          logs || store ? raceQueries(spark, timer, directory) : raceJobs(spark, timer, directory);
      System.out.print(Machine.markdown(List.of()));
      System.out.printf(
          Locale.ROOT,
          "- Spark %s, %,d rows a table. Times are the median of %d rounds, ± half their range.%n",
          spark.version(),
          rows(),
          rounds);
    }
    results.forEach(standings -> System.out.print("\n" + standings.markdown()));
    return 0;
  }

  private int rows() {
    return Objects.requireNonNullElse(givenRows, logs ? 12_000_000 : 2_000_000);
  }

  private List<Standings> raceQueries(SparkSession spark, Rounds timer, File directory)
      throws Exception {
    CommandLine command = Objects.requireNonNull(spec).commandLine();
    List<String> known = store ? LogTables.ON_STORE : LogTables.FORMATS;
    Choices.check(command, "format", formats, known);
    List<Query> queries =
        queryOptions.pick(store ? LogQueries.onStore(rows()) : LogQueries.all(rows()), command);
    TableFiles files = queryOptions.files(store ? "spark-store" : "spark-logs", rows(), directory);
    LogTables tables = new LogTables(spark, files, store);
    tables.generate(rows(), directory);
    LogRace race = new LogRace(tables, Choices.pick(known, name -> name, formats), timer);
    return store ? race.onStore(queries) : race.onDisk(queries);
  }

  private Collection<Standings> raceJobs(SparkSession spark, Rounds timer, File directory)
      throws IOException, InterruptedException {
    Map<Job, Standings> results = new EnumMap<>(Job.class);
    for (Workload workload : workloads) {
      Tables tables =
          new Tables(workload, workload.load(spark, rows(), directory), directory, serDe);
      for (Job job : jobs) {
        if (serDe && job.needsExtension()) {
          continue;
        }
        List<Figure> figures =
            timer.race(workload.dataSet() + ", " + job.title(), tables.formats(), job.on(tables));
        results
            .computeIfAbsent(job, key -> new Standings(job.title(), "ms", tables.formats()))
            .add(workload.dataSet(), figures);
      }
      spark.sparkContext().getPersistentRDDs().values().foreach(rdd -> rdd.unpersist(true));
    }
    return results.values();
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
        .config("spark.hadoop.fs.s3a.impl", SimulatedStore.class.getName())
        .config("spark.hadoop.parquet.hadoop.vectored.io.enabled", true)

        // Parquet is slower with its default, INT96.
        .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
        .getOrCreate();
  }
}
