package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.cli.hive.RootCause;
import io.tulip.tables.hive.HiveStatements;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Sessions that change one table in the same instant, with Hive's locks off. */
final class RacingAlters {
  private static final int SESSIONS = 6;
  private static final int ROUNDS = 3;

  private RacingAlters() {}

  /** Half of them add columns. The others change no column, so they must neither fail nor undo. */
  static void check(TestHive hive, String table, String comment) throws Exception {
    String history = "t v1 {1: n int comment '" + comment + "'}";
    hive.execute(
        "CREATE TABLE %s STORED AS TULIP TBLPROPERTIES (%s)"
            .formatted(table, Table.properties(history)));
    // The metastore fails one of two sessions that add a property at once, and a table's first
    // ALTER adds several of Hive's own.
    hive.execute("ALTER TABLE " + table + " SET TBLPROPERTIES ('comment' = '')");
    List<String> expected = new ArrayList<>(List.of("n"));
    List<Callable<Void>> sessions = new ArrayList<>();
    CyclicBarrier start = new CyclicBarrier(SESSIONS);
    for (int session = 0; session < SESSIONS; session++) {
      List<String> changes = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        String name = "c" + session + "_" + round;
        if (session % 2 == 0) {
          changes.add("ADD COLUMNS (" + name + " int)");
          expected.add(name);
        } else {
          changes.add("SET TBLPROPERTIES ('comment' = '" + name + "')");
        }
      }
      sessions.add(() -> run(hive, table, changes, start));
    }

    ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
    for (Future<Void> session : threads.invokeAll(sessions)) {
      session.get();
    }
    threads.shutdown();

    assertThat(hive.run("SHOW COLUMNS IN " + table).stream().map(String::strip))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(hive.run("SHOW TBLPROPERTIES " + table + " ('tulip.schema')").get(0))
        .contains(" v" + expected.size() + " ");
  }

  private static Void run(TestHive hive, String table, List<String> changes, CyclicBarrier start)
      throws Exception {
    try (Connection connection = hive.connectAgain();
        Statement statement = connection.createStatement()) {
      start.await();
      for (String change : changes) {
        while (!succeeds(statement, "ALTER TABLE " + table + " " + change)) {
          assertThat(change).startsWith("ADD");
        }
      }
    }
    return null;
  }

  private static boolean succeeds(Statement statement, String sql) {
    try {
      HiveStatements.execute(statement, sql);
      return true;
    } catch (SQLException e) {
      assertThat(RootCause.message(e)).contains("so this one did nothing. Run it again");
      return false;
    }
  }
}
