package io.tulip.it.hive;

import static io.tulip.it.data.Values.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tables halfway through a migration from text. */
class MixedFormatsIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String V1 = "t v1 {1: a int, 2: b string, 3: c string}";
  private static final String V2 = "t v2 {1: a int, 2: b string until 2, 3: c string}";
  private static final byte[] TEXT = "1\1b1\1c1\n".getBytes(UTF_8);

  // Hive reads text by position, so after the drop a text partition shows b under c, as it does in
  // any table. No code of Tulip's sees those rows.

  @Test
  void aTulipTableReadsATextPartition() {
    Table table =
        createWithText("migrated")
            .alter("SET FILEFORMAT TULIP")
            .publish(V1)
            .add("tulip", V1, row(2, "b2", "c2"));
    hive.query("SELECT * FROM migrated").returns("1|b1|c1|text", "2|b2|c2|tulip");

    table.evolve(V2);
    hive.query("SELECT a, if(p = 'tulip', c, '?') FROM migrated").returns("1|?", "2|c2");
  }

  @Test
  void aTextTableReadsATulipPartition() {
    Table table =
        createWithText("trial")
            .add("tulip", V1, row(2, "b2", "c2"))
            .alter("PARTITION (p = 'tulip') SET FILEFORMAT TULIP");
    hive.query("SELECT * FROM trial").returns("1|b1|c1|text", "2|b2|c2|tulip");

    table.alter("REPLACE COLUMNS (a int, c string) CASCADE");
    hive.query("SELECT a, if(p = 'tulip', c, '?') FROM trial").returns("1|?", "2|c2");
  }

  private static Table createWithText(String name) {
    hive.execute("CREATE TABLE " + name + " (a int, b string, c string) PARTITIONED BY (p string)");
    return hive.table(name).add("text", TEXT);
  }
}
