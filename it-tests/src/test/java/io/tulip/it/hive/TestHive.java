package io.tulip.it.hive;

import static java.util.stream.Collectors.joining;

import io.tulip.cli.hive.RootCause;
import io.tulip.cli.hive.TextRows;
import io.tulip.tables.hive.HiveStatements;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A session and an empty database for one test class, which registers it in a static field. */
final class TestHive implements BeforeAllCallback, AfterAllCallback {
  static final String AUTOMATIC_HOOK = "tulip.hook.automatic";

  /** For a statement that release 0.1.0, or a client with no jar, would have run unchecked. */
  static final Map<String, String> UNGUARDED = Map.of(AUTOMATIC_HOOK, "false");

  private final Map<String, String> serverSettings;
  private final RunningHive server = RunningHive.INSTANCE;
  private Connection session;
  private String database;
  private Map<String, String> applied = Map.of();

  TestHive(Map<String, String> serverSettings) {
    this.serverSettings = serverSettings;
  }

  /** A stock Hive with only the jar. */
  static TestHive withoutListener() {
    return new TestHive(
        Map.of(
            "hive.metastore.pre.event.listeners", "",
            "hive.ddl.createtablelike.properties.whitelist", ""));
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException, SQLException {
    session = server.connect(serverSettings);
    database = context.getRequiredTestClass().getSimpleName().toLowerCase(Locale.ROOT);
    execute("CREATE DATABASE " + database, "USE " + database);
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    if (session != null) {
      session.close();
    }
  }

  /** Creates a Tulip table that is partitioned by {@code p string}. */
  Table create(String name, String history) {
    execute(
        "CREATE TABLE %s PARTITIONED BY (p string) STORED AS TULIP TBLPROPERTIES (%s)"
            .formatted(name, Table.properties(history)));
    return table(name);
  }

  Table table(String name) {
    return new Table(this, name, server.tables().resolve(database + ".db").resolve(name));
  }

  /** A query to be checked in every mode. */
  Query query(String sql) {
    return new Query(this, sql, List.of(Mode.values()), Map.of());
  }

  void execute(String... statements) {
    Arrays.stream(statements).forEach(this::run);
  }

  /** Returns a statement's rows in Hive's order and spelling, each as in {@code 1|NULL|[2,3]}. */
  List<String> run(String sql) {
    return run(sql, Map.of());
  }

  /** As above, under settings that hold for this statement only. */
  List<String> run(String sql, Map<String, String> settings) {
    try {
      apply(settings);
      return rows(sql);
    } catch (SQLException e) {
      throw new AssertionError(sql + "\nfailed: " + RootCause.message(e), e);
    }
  }

  /** Returns what a user is told of a statement that must fail. */
  String failure(String sql) {
    return failure(sql, Map.of());
  }

  String failure(String sql, Map<String, String> settings) {
    try {
      apply(settings);
      throw new AssertionError(sql + "\nshould have failed, but gave " + rows(sql));
    } catch (SQLException e) {
      return RootCause.message(e);
    }
  }

  /** Another session on the same database, for the caller to close. */
  Connection connectAgain() throws IOException, SQLException {
    Connection other = server.connect(serverSettings);
    try (Statement statement = other.createStatement()) {
      statement.execute("USE " + database);
    }
    return other;
  }

  /** Runs a session's first statement, before which Hive has had no cause to call Tulip. */
  void executeInNewSession(String sql) throws Exception {
    // Hive keeps a metastore client for each thread.
    var task =
        new FutureTask<>(
            () -> {
              try (Connection other = connectAgain();
                  Statement statement = other.createStatement()) {
                return HiveStatements.execute(statement, sql);
              }
            });
    new Thread(task).start();
    try {
      task.get();
    } catch (ExecutionException e) {
      throw new SQLException(RootCause.message(e.getCause()));
    }
  }

  String database() {
    return database;
  }

  Connection connection() {
    return session;
  }

  String log() throws IOException {
    return Files.readString(server.log());
  }

  /** Sends only what differs from the last statement's settings, since each SET takes time. */
  private void apply(Map<String, String> settings) throws SQLException {
    String stale =
        applied.keySet().stream().filter(key -> !settings.containsKey(key)).collect(joining(" "));
    if (!stale.isEmpty()) {
      rows("RESET " + stale);
    }
    // RESET knows only Hive's own settings.
    if (stale.contains(AUTOMATIC_HOOK)) {
      rows("SET " + AUTOMATIC_HOOK + "=" + serverSettings.getOrDefault(AUTOMATIC_HOOK, "true"));
    }
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      if (!applied.entrySet().contains(setting)) {
        rows("SET " + setting.getKey() + "=" + setting.getValue());
      }
    }
    applied = settings;
  }

  private List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      if (HiveStatements.execute(statement, sql)) {
        var results = new TextRows(statement.getResultSet());
        for (List<String> row; (row = results.next()) != null; ) {
          rows.add(row.stream().map(value -> value == null ? "NULL" : value).collect(joining("|")));
        }
      }
    }
    return rows;
  }
}
