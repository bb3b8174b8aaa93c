package io.tulip.benchmarks.trino;

import io.tulip.benchmarks.Export;
import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.format.Entrant;
import io.tulip.benchmarks.query.Query;
import io.tulip.benchmarks.query.TableFiles;
import io.tulip.benchmarks.report.Figure;
import io.tulip.core.schema.PropertyForm;
import io.tulip.it.metastore.HiveSession;
import io.tulip.it.metastore.ThriftMetastore;
import io.tulip.it.trino.server.TrinoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * Trino and Hive on one Thrift metastore. Each format has a schema of its name, and the peers are
 * written by Trino itself, with zstd and with statistics.
 */
final class Warehouse implements AutoCloseable {
  static final String TULIP = Entrant.BASELINE;

  private final Path directory;
  private final ThriftMetastore metastore;
  private final TrinoServer server;
  private final Connection trino;
  private @Nullable HiveSession hive;

  Warehouse(Path directory, List<String> jvmOptions)
      throws IOException, InterruptedException, SQLException {
    this.directory = directory;
    Path scratch = Files.createTempDirectory(directory, "trino");
    server = new TrinoServer(Path.of(System.getProperty("tulip.root")), scratch, jvmOptions);
    metastore = new ThriftMetastore(directory, "");
    trino = server.connect("racer");
    var settings = new HashMap<String, String>();
    settings.put("hive.metastore.uri", metastore.uri());
    settings.put("hive.metastore.thrift.client.read-timeout", "5m");
    // A metastore on Derby is slow, and would hide the difference between the formats.
    settings.put("hive.metastore-cache-ttl", "1d");
    settings.put("hive.metastore-cache.cache-missing", "false");
    settings.put("fs.hadoop.enabled", "true");
    run(TrinoServer.createCatalog(TULIP, "tulip", settings));
    settings.put("hive.compression-codec", "ZSTD");
    settings.put("hive.timestamp-precision", "MICROSECONDS");
    settings.put("hive.non-managed-table-writes-enabled", "true");
    run(TrinoServer.createCatalog("hive", "hive", settings));
    run(
        TrinoServer.createCatalog(
            "tpch",
            "tpch",
            Map.of("tpch.column-naming", "STANDARD", "tpch.double-type-mapping", "DECIMAL")));
    run("SET TIME ZONE 'UTC'");
  }

  /** Runs a statement in which tables are those of one format. */
  List<String> run(String sql, String format) {
    try {
      trino.setCatalog(format.equals(TULIP) ? TULIP : "hive");
      trino.setSchema(format);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return run(sql);
  }

  List<String> run(String sql) {
    try {
      return TrinoServer.run(trino, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  /** Declares a Tulip table on one file of a data set, unless an earlier run has. */
  void generate(String table, DataSet data, int rows) throws Exception {
    if (has(TULIP, table)) {
      return;
    }
    Path files = Files.createDirectories(location(TULIP, table));
    Export.main(
        new String[] {data.name(), Integer.toString(rows), files.resolve("rows.tulip").toString()});
    String history =
        PropertyForm.write(data.history()).entrySet().stream()
            .map(piece -> Query.quote(piece.getKey()) + " = " + Query.quote(piece.getValue()))
            .collect(Collectors.joining(", "));
    inHive(
        "CREATE EXTERNAL TABLE tulip.%s STORED AS TULIP LOCATION %s TBLPROPERTIES (%s)"
            .formatted(table, Query.quote(files.toString()), history));
  }

  /** Has Hive copy a table of ORC into Tulip, and gather its statistics. */
  void copyToTulip(String table) throws IOException {
    if (!has(TULIP, table)) {
      inHive(
          "CREATE EXTERNAL TABLE tulip.%s STORED AS TULIP LOCATION %s AS SELECT * FROM orc.%1$s"
              .formatted(table, Query.quote(location(TULIP, table).toString())));
      inHive("ANALYZE TABLE tulip.%s COMPUTE STATISTICS FOR COLUMNS".formatted(table));
      TableFiles.deleteChecksums(location(TULIP, table).toFile());
    }
  }

  /** Copies a table in its order, by one writer. */
  void copyToPeer(String source, Peer peer, String table, List<String> lookedUp)
      throws IOException {
    if (has(peer.schema(), table)) {
      return;
    }
    // The Hive connector cannot write a timestamp with a zone.
    String columns =
        run("DESCRIBE " + source).stream()
            .map(line -> line.split("\\|", -1))
            .map(
                column ->
                    "CAST(\"%s\" AS %s) \"%1$s\""
                        .formatted(
                            column[0],
                            column[1]
                                .replace(" with time zone", "")
                                .replaceAll("timestamp\\(\\d\\)", "timestamp(6)")))
            .collect(Collectors.joining(", "));
    List<String> settings = new ArrayList<>(peer.settings());
    settings.addAll(
        List.of(
            "max_drivers_per_task = 1", "task_min_writer_count = 1", "task_max_writer_count = 1"));
    settings.forEach(setting -> run("SET SESSION " + setting));
    run(
        "CREATE TABLE hive.%s.%s WITH (%s, external_location = '%s') AS SELECT %s FROM %s"
            .formatted(
                peer.schema(),
                table,
                peer.properties(lookedUp),
                location(peer.schema(), table).toUri().toString().replace("'", "''"),
                columns,
                source));
    settings.forEach(setting -> run("RESET SESSION " + setting.substring(0, setting.indexOf(' '))));
    TableFiles.deleteChecksums(location(peer.schema(), table).toFile());
  }

  Figure kilobytes(String format, String table) {
    return Figure.exactly(FileUtil.getDU(location(format, table).toFile()) / 1e3);
  }

  /** Leaves the cores to Trino. */
  void stopHive() {
    if (hive != null) {
      hive.close();
      hive = null;
    }
  }

  @Override
  public void close() {
    stopHive();
    server.close();
    metastore.close();
  }

  private boolean has(String format, String table) {
    run("CREATE SCHEMA IF NOT EXISTS hive." + format);
    run("CALL hive.system.flush_metadata_cache()");
    boolean has = run("SHOW TABLES FROM hive." + format).contains(table);
    if (!has) {
      System.err.println("Writing " + format + "." + table);
    }
    return has;
  }

  private void inHive(String sql) throws IOException {
    if (hive == null) {
      hive = new HiveSession(Files.createTempDirectory(directory, "hive"), metastore);
    }
    hive.run(sql);
  }

  private Path location(String format, String table) {
    return directory.resolve("tables").resolve(format).resolve(table);
  }
}
