package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** On a stock metastore, with no listener and with its check of types by position. */
class SyncIT extends SyncContract {
  @RegisterExtension
  static final TestHive hive =
      new TestHive(
          Map.of(
              "metastore.metadata.transformer.class",
              " ",
              "hive.metastore.pre.event.listeners",
              ""));

  @Override
  TestHive hive() {
    return hive;
  }

  @Test
  void aTableWithoutAHistoryGainsOneThatStartsFromItsColumns() throws Exception {
    hive.execute(
        "CREATE TABLE adopted (a int, b string) STORED AS TULIP",
        "INSERT INTO adopted VALUES (1, 'x')");
    apply("adopted { a int, b string }");
    apply("adopted { c string formerly b }");
    hive.execute("CREATE TABLE stranger (z int) STORED AS TULIP");
    apply("stranger { a int }");

    sync("adopted").run(hive.connection());

    assertThat(hive.run("SELECT * FROM adopted")).containsExactly("x");
    assertThatThrownBy(() -> sync("stranger").run(hive.connection()))
        .hasMessageContaining("v1 does not have its columns");
  }

  @Test
  void whenHiveRefusesTheColumnsTheOldHistoryGoesBack() throws Exception {
    History first = apply("bucketed { a int, b int }");
    hive.execute(
        "CREATE TABLE bucketed (a int, b int) CLUSTERED BY (a) INTO 2 BUCKETS STORED AS TULIP TBLPROPERTIES (%s)"
            .formatted(Table.properties(first.toString())));
    apply("bucketed { b int }");

    assertThatThrownBy(() -> sync("bucketed").run(hive.connection()))
        .hasMessageContaining("Bucket columns");
    assertThat(hive.run("SHOW TBLPROPERTIES bucketed"))
        .filteredOn(row -> row.startsWith("tulip."))
        .containsExactly("tulip.schema|" + PropertyForm.write(first).get("tulip.schema"));
  }
}
