package io.tulip.example;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * A process with two executors, and a stream from each topic into one table. Its tasks have
 * mishaps.
 */
final class Driver {
  static final List<String> TOPICS = List.of("web", "app");

  private Driver() {}

  /** Takes the broker, the directory, and a query. It ends, with the answer, once `stop` exists. */
  public static void main(String[] arguments) throws Exception {
    Path directory = Path.of(arguments[1]);
    String mishaps = directory.resolve("mishaps").toString();
    SparkSession spark = start(directory);
    List<StreamingQuery> streams = new ArrayList<>();
    for (String topic : TOPICS) {
      UDF1<Long, Boolean> hazard = offset -> passes(offset, mishaps);
      Dataset<Row> records =
          Landing.topic(spark, arguments[0], topic)
              .option("maxOffsetsPerTrigger", 600)
              .load()
              .filter(udf(hazard, DataTypes.BooleanType).apply(col("offset")));
      streams.add(Landing.json(records, "events", directory + "/rejects", directory + "/" + topic));
    }
    while (!Files.exists(directory.resolve("stop"))
        && streams.stream().allMatch(StreamingQuery::isActive)) {
      Thread.sleep(100);
    }
    for (StreamingQuery stream : streams) {
      stream.processAllAvailable();
      stream.stop();
    }
    Files.writeString(directory.resolve("answer"), spark.sql(arguments[2]).first().mkString("|"));
    spark.stop();
    System.exit(0);
  }

  /**
   * A first attempt fails at some offsets, and stalls at others until a second has overtaken it.
   */
  private static boolean passes(long offset, String mishaps)
      throws IOException, InterruptedException {
    TaskContext task = TaskContext.get();
    Path notes = Files.createDirectories(Path.of(mishaps));
    if (offset % 1_000 == 450) {
      if (task.attemptNumber() == 0) {
        throw new IOException("a mishap");
      }
      Files.writeString(notes.resolve("retried"), "");
    } else if (offset % 1_000 == 750 && task.partitionId() == 0) {
      Path overtaken = notes.resolve("overtaken");
      if (task.attemptNumber() > 0) {
        Files.writeString(overtaken, "");
      }
      for (int waited = 0; waited < 100 && !Files.exists(overtaken); waited++) {
        Thread.sleep(100);
      }
    }
    return true;
  }

  private static SparkSession start(Path directory) throws IOException {
    // The launcher insists on this, but takes every class from the extra class path.
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    Map<Boolean, List<String>> classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .collect(Collectors.partitioningBy(entry -> entry.contains("tulip-")));
    String bundle =
        classPath.get(true).stream()
            .filter(jar -> jar.contains("tulip-bundle"))
            .findAny()
            .orElseThrow();
    return SparkSession.builder()
        .master(startCluster(directory))
        .config("spark.executor.memory", "1g")
        .enableHiveSupport()
        .config("spark.sql.extensions", "io.tulip.spark.TulipExtensions")
        .config("spark.jars", bundle)
        .config(
            "spark.executor.extraClassPath", String.join(File.pathSeparator, classPath.get(false)))
        .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
        .config("spark.speculation", true)
        .config("spark.speculation.quantile", 0.5)
        .config("spark.speculation.efficiency.enabled", false)
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.warehouse.dir", directory + "/warehouse")
        .config("spark.hadoop.hive.exec.scratchdir", directory + "/scratch")
        .config(
            "spark.hadoop.javax.jdo.option.ConnectionURL",
            "jdbc:derby:" + directory + "/metastore;create=true")
        .getOrCreate();
  }

  /**
   * Its two workers have different names for loopback, since Spark speculates only on another host.
   */
  private static String startCluster(Path directory) {
    SparkConf conf = new SparkConf().set("spark.master.rest.enabled", "false");
    String master =
        Master.startRpcEnvAndEndpoint("127.0.0.1", 0, 0, conf)._1().address().toSparkURL();
    for (String host : List.of("127.0.0.1", "localhost")) {
      Worker.startRpcEnvAndEndpoint(
          host,
          0,
          0,
          2,
          1_024,
          new String[] {master},
          directory + "/" + host,
          Option.empty(),
          conf,
          Option.empty());
    }
    return master;
  }
}
