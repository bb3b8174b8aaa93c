package io.tulip.it.trino.server;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Trino server on loopback, which loads the built plugin's directory as any installation does. It
 * has the Hive and TPC-H connectors too, and takes {@code CREATE CATALOG}.
 */
public final class TrinoServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String STARTED = "SERVER STARTED";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Path directory;
  private final Path log;
  private final int port;
  private final Process process;

  /**
   * Returns at once, so that other things can start meanwhile.
   *
   * @param root the checkout, built with the profile {@code trino}
   */
  public TrinoServer(Path root, Path directory, List<String> jvmOptions) throws IOException {
    this.directory = directory;
    log = directory.resolve("log");
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path build = root.resolve("it-tests/trino-server/target");
    String jars = Files.readString(build.resolve("dependencies.classpath")).strip();
    Path plugins = root.resolve("tulip-trino/target/plugin");
    installPeers(plugins.resolve("tulip"), jars);
    Files.writeString(directory.resolve("config.properties"), settings(plugins));

    List<String> command = new ArrayList<>();
    command.add(requireNonNull(System.getenv("JAVA25_HOME"), "set JAVA25_HOME") + "/bin/java");
    command.addAll(jvmOptions);
    command.addAll(
        List.of(
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-XX:+UseG1GC",
            "-XX:ReservedCodeCacheSize=512M",
            "-Djdk.attach.allowAttachSelf=true",
            "-Dconfig=config.properties",
            ServerMain.class.getName()));
    var builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("CLASSPATH", build.resolve("classes") + File.pathSeparator + jars);
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    process = builder.start();
  }

  /** Waits until the server has started. */
  public Connection connect(String user) throws IOException, InterruptedException, SQLException {
    Instant limit = Instant.now().plus(PATIENCE);
    while (!log().contains(STARTED)) {
      if (!process.isAlive() || Instant.now().isAfter(limit)) {
        throw new IOException("Trino did not start:\n" + log());
      }
      Thread.sleep(100);
    }
    return DriverManager.getConnection("jdbc:trino://" + HOST + ":" + port, user, null);
  }

  /** The statement that makes a catalog. */
  public static String createCatalog(String name, String connector, Map<String, String> settings) {
    return "CREATE CATALOG %s USING %s WITH (%s)"
        .formatted(
            name,
            connector,
            settings.entrySet().stream()
                .map(
                    setting ->
                        "\"%s\" = '%s'"
                            .formatted(setting.getKey(), setting.getValue().replace("'", "''")))
                .collect(Collectors.joining(", ")));
  }

  /** Runs a statement, and gives each row as its values with bars between. */
  public static List<String> run(Connection session, String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
          StringJoiner line = new StringJoiner("|");
          for (int i = 1; i <= columns; i++) {
            line.add(rows.getString(i));
          }
          lines.add(line.toString());
        }
      }
    }
    return lines;
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private String settings(Path plugins) {
    return """
        coordinator=true
        node.environment=test
        node.bind-ip=%1$s
        node.internal-address=%1$s
        http-server.http.port=%2$d
        http-server.log.enabled=false
        discovery.uri=http://%1$s:%2$d
        catalog.management=dynamic
        catalog.store=memory
        plugin.dir=%3$s,peers
        """
        .formatted(HOST, port, plugins);
  }

  /**
   * Trino's own plugins are not published as such, but Tulip's holds all of the Hive one's jars.
   */
  private void installPeers(Path tulip, String serverJars) throws IOException {
    Path peers = Files.createDirectories(directory.resolve("peers/hive"));
    try (Stream<Path> own = Files.list(tulip)) {
      Stream<Path> tpch =
          Stream.of(serverJars.split(File.pathSeparator))
              .map(Path::of)
              .filter(jar -> jar.getFileName().toString().contains("tpch-"));
      for (Path jar : Stream.concat(own, tpch).toList()) {
        String name = jar.getFileName().toString();
        if (!name.contains("tulip")) {
          Files.createSymbolicLink(peers.resolve(name), jar);
        }
      }
    }
    Files.write(
        Files.createDirectories(peers.resolve("services/META-INF/services"))
            .resolve("io.trino.spi.Plugin"),
        List.of("io.trino.plugin.hive.HivePlugin", "io.trino.plugin.tpch.TpchPlugin"));
  }
}
