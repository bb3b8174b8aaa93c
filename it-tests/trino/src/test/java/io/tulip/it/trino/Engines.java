package io.tulip.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.View;
import io.tulip.it.metastore.HiveSession;
import io.tulip.it.metastore.Jars;
import io.tulip.it.metastore.ThriftMetastore;
import io.tulip.it.s3.S3Proxy;
import io.tulip.it.trino.server.TrinoServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Trino, Hive 4.1 and Spark on one Thrift metastore, for all the tests. Trino has the catalogs
 * {@code tulip} and {@code hive}. The processes end with this JVM.
 */
final class Engines {
  static final Path ROOT = Path.of(System.getProperty("tulip.root")).normalize();

  static final S3Proxy S3;

  private static final TrinoServer SERVER;
  private static final ThriftMetastore METASTORE;
  private static final HiveSession HIVE;
  private static final Connection TRINO;
  private static SparkSession spark;

  static {
    try {
      SERVER =
          new TrinoServer(
              ROOT,
              newDirectory(),
              List.of("-Xmx2g", "-XX:TieredStopAtLevel=1", "-Duser.timezone=Asia/Kathmandu"));
      S3 = new S3Proxy();
      METASTORE = new ThriftMetastore(S3.configure(newDirectory()), "");
      HIVE = new HiveSession(S3.configure(newDirectory()), METASTORE);
      TRINO = SERVER.connect("tester");
      createCatalog("tulip", "tulip", Map.of());
      createCatalog("hive", "hive", Map.of("hive.timestamp-precision", "NANOSECONDS"));
      TRINO.setCatalog("tulip");
      TRINO.setSchema("default");
    } catch (IOException | InterruptedException | SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private Engines() {}

  static void createCatalog(String name, String connector, Map<String, String> more) {
    Map<String, String> settings = new HashMap<>();
    settings.put("hive.metastore.uri", METASTORE.uri());
    settings.put("hive.metastore.thrift.client.read-timeout", "2m");
    settings.put("fs.hadoop.enabled", "true");
    settings.putAll(more);
    trino(TrinoServer.createCatalog(name, connector, settings));
  }

  /** Each row as its values with bars between. */
  static List<String> trino(String sql) {
    try {
      return TrinoServer.run(TRINO, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql + ": " + e.getMessage(), e);
    }
  }

  static Connection connect(String user) throws Exception {
    return SERVER.connect(user);
  }

  static String trinoLog() throws IOException {
    return SERVER.log();
  }

  /** The message of a statement that must fail. */
  static String refusal(String sql) {
    return org.assertj.core.api.Assertions.assertThatExceptionOfType(SQLException.class)
        .as(sql)
        .isThrownBy(() -> TrinoServer.run(TRINO, sql))
        .actual()
        .getMessage();
  }

  static List<String> hive(String sql) {
    return HIVE.run(sql);
  }

  static List<Row> spark(String sql) throws IOException {
    if (spark == null) {
      spark =
          SparkSession.builder()
              .master("local[1]")
              .enableHiveSupport()
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.sql.session.timeZone", "Asia/Kolkata")
              .config("spark.sql.extensions", "io.tulip.spark.TulipExtensions")
              .config("spark.sql.warehouse.dir", METASTORE.warehouse())
              .config(
                  "spark.hadoop.hive.exec.scratchdir", newDirectory().resolve("scratch").toString())
              .config("spark.hadoop.hive.metastore.uris", METASTORE.uri())
              .config("spark.sql.hive.metastore.version", System.getProperty("hive.version"))
              .config("spark.sql.hive.metastore.jars", "path")
              .config(
                  "spark.sql.hive.metastore.jars.path",
                  Jars.withBundle("tulip-cli").stream()
                      .map(jar -> "file://" + jar)
                      .collect(Collectors.joining(",")))
              .getOrCreate();
    }
    return spark.sql(sql).collectAsList();
  }

  /**
   * Runs a query on a table, and on its twin {@code NAME_orc} in the Hive catalog.
   *
   * @param query has <code>{}</code> for the table
   */
  static List<String> assertSameAsTwin(String table, String query) {
    List<String> rows = trino(query.replace("{}", table));
    assertThat(rows.stream().sorted())
        .as(query)
        .isEqualTo(
            trino(query.replace("{}", "hive.default." + table + "_orc")).stream()
                .sorted()
                .toList());
    return rows;
  }

  /** A table on a new directory, which it returns. */
  static Path createTable(String name, History history, String clauses) {
    Path directory = newDirectory();
    hive(
        "CREATE EXTERNAL TABLE %s %s STORED AS TULIP LOCATION 'file:%s' TBLPROPERTIES (%s)"
            .formatted(name, clauses, directory, properties(history)));
    return directory;
  }

  static String properties(History history) {
    return PropertyForm.write(history).entrySet().stream()
        .map(piece -> "'%s' = '%s'".formatted(piece.getKey(), piece.getValue()))
        .collect(Collectors.joining(", "));
  }

  static void write(
      Path file, History history, int blockRows, Stream<? extends Map<String, ?>> rows)
      throws IOException {
    Files.createDirectories(file.getParent());
    try (var writer = new TulipWriter(Files.newOutputStream(file), View.of(history), blockRows)) {
      for (Map<String, ?> row : rows.toList()) {
        writer.write(row);
      }
    }
  }

  /** Under the build directory, which is the working one. */
  static Path newDirectory() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("data")), "")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
