package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** On a stock metastore, with no listener and with its check of types by position. */
class SyncIT extends SyncContract {
  @RegisterExtension static final TestHive hive = new TestHive(DdlContract.ONLY_THE_HOOK);

  @Override
  TestHive hive() {
    return hive;
  }

  @Test
  void aTableWithoutAHistoryGainsOneThatStartsFromItsColumns() throws Exception {
    hive.run("CREATE TABLE adopted (a int, b string) STORED AS TULIP", TestHive.UNGUARDED);
    hive.run("CREATE TABLE stranger (a int, z int) STORED AS TULIP", TestHive.UNGUARDED);
    hive.execute("INSERT INTO adopted VALUES (1, 'x')");
    apply("adopted { a int, b string }");
    apply("adopted { c string formerly b }");
    apply("stranger { a int }");

    sync("adopted").run(hive.connection());

    assertThat(hive.run("SELECT * FROM adopted")).containsExactly("x");
    assertThatThrownBy(() -> sync("stranger").run(hive.connection()))
        .hasMessageContaining("v1 does not have its column z int");
  }

  @Test
  void whenHiveRefusesTheColumnsTheOldHistoryStays() throws Exception {
    History first = apply("refused { a int, b int }");
    hive.create("refused", first.toString());
    apply("refused { b int, " + "too_long_".repeat(100) + " int }");

    assertThatThrownBy(() -> sync("refused").run(hive.connection()))
        .hasCauseInstanceOf(SQLException.class);

    assertThat(hive.run("SHOW TBLPROPERTIES refused"))
        .filteredOn(row -> row.startsWith("tulip."))
        .containsExactly("tulip.schema|" + PropertyForm.write(first).get("tulip.schema"));
  }
}
