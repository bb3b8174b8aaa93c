package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A metastore on MariaDB, with Hive's own schema for it. */
@EnabledIf("io.tulip.it.hive.MariaDb#isInstalled")
@Tag("database")
class MariaDbIT {
  @Order(1)
  @RegisterExtension
  static final MariaDb database = new MariaDb();

  @Order(2)
  @RegisterExtension
  static final TestHive hive =
      new TestHive(
          Map.of(
              "javax.jdo.option.ConnectionURL",
              database.url(),
              "hive.metastore.pre.event.listeners",
              ""));

  @Test
  void aCommentThatTheDatabaseGarblesStaysWholeInTheHistory() throws Exception {
    Ingest ingest = new Ingest(hive);
    ingest.run("prices", "in.csv", "id,Цена,other\n1,10,x\n");
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement();
        ResultSet garbled =
            statement.executeQuery("SELECT 1 FROM COLUMNS_V2 WHERE COMMENT = '????'")) {
      assertThat(garbled.next()).as("the stored comment is garbled").isTrue();
    }

    hive.execute("ALTER TABLE prices DROP COLUMN other");
    ingest.run("prices", "in.csv", "id,Цена\n2,20\n");

    assertThat(hive.run("SELECT * FROM prices")).containsExactlyInAnyOrder("1|10", "2|20");
  }

  @Test
  void altersAtOnceLoseNoChangeAndShareNoId() throws Exception {
    RacingAlters.check(hive);
  }
}
