package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Hive that makes insert-only transactional tables by default, as some distributions do. */
@Tag("database")
class TransactionalIT {
  private static final String DATABASE = "jdbc:derby:memory:transactional";

  @Order(1)
  @RegisterExtension
  static final BeforeAllCallback schema =
      context -> {
        try (Connection derby = DriverManager.getConnection(DATABASE + ";create=true");
            Statement statement = derby.createStatement()) {
          for (String sql : MetastoreScript.statements("derby")) {
            statement.execute(sql);
          }
        }
      };

  @Order(2)
  @RegisterExtension
  static final TestHive hive =
      new TestHive(
          Map.of(
              "javax.jdo.option.ConnectionURL", DATABASE,
              "hive.metastore.pre.event.listeners", "",
              "hive.support.concurrency", "true",
              "hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
              "hive.create.as.insert.only", "true",
              "hive.mm.allow.originals", "true",
              // The script's tables for these are those of Hive 4.0.
              "hive.stats.column.autogather", "false"));

  @Test
  void ingestMakesATableThatShowsItsRowsAndRefusesATransactionalOne() throws Exception {
    Ingest ingest = new Ingest(hive);
    hive.execute("CREATE TABLE insert_only (n bigint) STORED AS TULIP");

    ingest.run("made", "in.json", "{\"n\": 1}");

    assertThat(hive.run("SELECT * FROM made")).containsExactly("1");
    assertThatThrownBy(() -> ingest.run("insert_only", "in.json", "{\"n\": 1}"))
        .hasMessageContaining("it is transactional");
  }

  @Test
  void anOriginalFileAndADeltaAreEachReadOnce() throws Exception {
    String history = "t v1 {1: a int, 2: secret string}";
    Table table = hive.create("converted", history).alter("ADD PARTITION (p = '1')");
    table.add("1", history, row(1, "original"));
    hive.execute("INSERT INTO converted PARTITION (p = '1') VALUES (2, 'delta')");
    assertThat(table.files("1")).anyMatch(file -> file.toString().contains("delta_"));

    hive.query("SELECT a, secret FROM converted").returns("1|original", "2|delta");

    table.alter("DROP COLUMN secret").alter("ADD COLUMNS (secret string)");
    hive.query("SELECT a, secret FROM converted").returns("1|NULL", "2|NULL");
  }
}
