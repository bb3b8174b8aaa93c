package io.tulip.it.hive;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A MariaDB server on loopback that holds an empty metastore, for one test class. */
final class MariaDb implements BeforeAllCallback, AfterAllCallback {
  private final Server server = new Server("mariadb");

  static boolean isInstalled() {
    return program().isPresent();
  }

  String url() {
    return "jdbc:mariadb://%s:%d/metastore?createDatabaseIfNotExist=true"
        .formatted(Server.HOST, server.port);
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    server.start(
        new ProcessBuilder(
            program().orElseThrow().toString(),
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            "--datadir=" + server.directory,
            "--socket=socket",
            "--bind-address=" + Server.HOST,
            "--port=" + server.port,
            "--skip-grant-tables",
            "--innodb-flush-log-at-trx-commit=0",
            // A strict server refuses the text that this one garbles.
            "--sql-mode="));
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : MetastoreScript.statements("mysql")) {
        statement.execute(sql);
      }
    }
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    RunningHive.INSTANCE.close();
    server.stop();
  }

  private static Optional<Path> program() {
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
        .map(directory -> Path.of(directory, "mariadbd"))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
