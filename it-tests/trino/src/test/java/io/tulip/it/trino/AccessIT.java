package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.it.trino.server.TrinoServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The catalog grants no more than the Hive catalog does under the same settings. */
class AccessIT {
  @BeforeAll
  static void write() throws Exception {
    History history = History.parse("t #00000004 v1 { 1: n int, 2: secret string }");
    Path directory = Engines.createTable("guarded", history, "PARTITIONED BY (ds string)");
    Engines.write(
        directory.resolve("ds=a/rows"),
        history,
        10,
        Stream.of(Map.of("n", 1, "secret", "one"), Map.of("n", 2, "secret", "two")));
    hive("ALTER TABLE guarded ADD PARTITION (ds='a') PARTITION (ds='b')");
  }

  @Test
  void nothingCanBeChanged() {
    for (String statement :
        List.of(
            "INSERT INTO guarded VALUES (3, 'x', 'a')",
            "DELETE FROM guarded WHERE ds = 'a'",
            "TRUNCATE TABLE guarded",
            "DROP TABLE guarded",
            "ALTER TABLE guarded DROP COLUMN secret",
            "ALTER TABLE guarded RENAME TO other",
            "COMMENT ON TABLE guarded IS 'x'",
            "ANALYZE guarded",
            "GRANT SELECT ON guarded TO bob",
            "CREATE TABLE made AS SELECT 1 n",
            "CREATE SCHEMA made")) {
      assertThat(refusal(statement)).contains("does not support");
    }
    assertThat(
            refusal(
                "CALL system.unregister_partition('default', 'guarded', ARRAY['ds'], ARRAY['a'])"))
        .contains("not registered");
    assertThat(trino("SELECT count(*) FROM guarded")).containsExactly("2");
    assertThat(trino("SHOW CREATE TABLE guarded").get(0))
        .contains("secret varchar", "partitioned_by = ARRAY['ds']");
  }

  @Test
  void rulesInAFileHideColumnsAndRows() throws Exception {
    Path rules = Engines.newDirectory().resolve("rules.json");
    Files.writeString(
        rules,
        """
        {"tables": [{"user": "ann", "privileges": ["SELECT"], "filter": "n = 2", "columns": [{"name": "secret", "allow": false}]}]}
        """);
    Engines.createCatalog(
        "by_file",
        "tulip",
        Map.of("hive.security", "file", "security.config-file", rules.toString()));

    try (Connection ann = Engines.connect("ann")) {
      assertThat(TrinoServer.run(ann, "SELECT n FROM by_file.default.guarded"))
          .containsExactly("2");
      assertThat(TrinoServer.run(ann, "SELECT min(n), count(*) FROM by_file.default.guarded"))
          .containsExactly("2|1");
      assertThatThrownBy(
              () -> TrinoServer.run(ann, "SELECT max(secret) FROM by_file.default.guarded"))
          .hasMessageContaining("Access Denied");
      assertThatThrownBy(() -> TrinoServer.run(ann, "SELECT secret FROM by_file.default.guarded"))
          .hasMessageContaining("Access Denied");
    }
    assertThat(refusal("SELECT n FROM by_file.default.guarded")).contains("Access Denied");
    assertThat(refusal("TABLE by_file.default.\"guarded$partitions\"")).contains("Access Denied");
  }

  @Test
  void theMetastoresGrantsAndRolesCount() throws Exception {
    Engines.createCatalog("by_grant", "tulip", Map.of("hive.security", "sql-standard"));
    String query = "SELECT count(*) FROM by_grant.default.guarded";

    try (Connection bob = Engines.connect("bob")) {
      assertThatThrownBy(() -> TrinoServer.run(bob, query)).hasMessageContaining("Access Denied");

      hive("SET ROLE ADMIN");
      hive("CREATE ROLE readers");
      hive("GRANT SELECT ON TABLE guarded TO ROLE readers");
      hive("GRANT ROLE readers TO USER bob");
      assertThat(TrinoServer.run(bob, query)).containsExactly("2");

      TrinoServer.run(bob, "SET ROLE NONE IN by_grant");
      assertThatThrownBy(() -> TrinoServer.run(bob, query)).hasMessageContaining("Access Denied");
    }
  }

  @Test
  void theHiveConnectorsLimitsHold() {
    Engines.createCatalog(
        "strict", "tulip", Map.of("hive.query-partition-filter-required", "true"));
    Engines.createCatalog(
        "limited",
        "tulip",
        Map.of("hive.max-partitions-per-scan", "1", "hive.max-partitions-for-eager-load", "1"));

    assertThat(refusal("TABLE strict.default.guarded")).contains("Filter required");
    assertThat(refusal("SELECT count(*) FROM strict.default.guarded")).contains("Filter required");
    assertThat(trino("SELECT * FROM strict.default.guarded WHERE ds < 'z'")).hasSize(2);
    assertThat(refusal("SELECT * FROM limited.default.guarded WHERE ds < 'z'"))
        .contains("more than 1 partitions");
    assertThat(trino("SELECT * FROM limited.default.guarded WHERE ds = 'a'")).hasSize(2);
  }

  @Test
  void aTableThatIsMarkedUnreadableIsNotRead() {
    hive("ALTER TABLE guarded SET TBLPROPERTIES ('object_not_readable' = 'under audit')");
    try {
      assertThat(refusal("TABLE guarded")).contains("under audit");
    } finally {
      hive("ALTER TABLE guarded UNSET TBLPROPERTIES ('object_not_readable')");
    }
  }

  @Test
  void aSettingThatIsNotKnownIsRefused() {
    assertThatThrownBy(
            () -> Engines.createCatalog("typo", "tulip", Map.of("tulip.security", "file")))
        .hasMessageContaining("'tulip.security' was not used");
  }
}
