package io.tulip.benchmarks;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** A process that runs one statement in DuckDB, and prints the number of rows that it wrote. */
public final class DuckDb {
  private DuckDb() {}

  public static void main(String[] arguments) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = database.createStatement()) {
      System.out.println(statement.executeUpdate(arguments[0]));
    }
  }

  /** The command line, with nothing on the class path that DuckDB does not need. */
  static List<String> command(String sql) throws URISyntaxException {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        locationOf(DuckDb.class) + File.pathSeparator + locationOf(DuckDBDriver.class),
        DuckDb.class.getName(),
        sql);
  }

  private static Path locationOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
