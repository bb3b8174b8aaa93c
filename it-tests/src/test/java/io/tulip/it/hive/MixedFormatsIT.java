package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables halfway through a migration. */
class MixedFormatsIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String V1 = "t v1 {1: a int, 2: b string, 3: c string}";
  private static final byte[] TEXT = "1\1b1\1c1\n".getBytes(UTF_8);

  @Test
  void aTulipTableReadsATextPartitionAndDropsAColumnOnceThatIsConverted() {
    Table table =
        createWithText("migrated")
            .alter("SET FILEFORMAT TULIP")
            .publish(V1)
            .add("tulip", V1, row(2, "b2", "c2"));
    hive.query("SELECT * FROM migrated").returns("1|b1|c1|text", "2|b2|c2|tulip");

    assertThat(hive.failure("ALTER TABLE migrated DROP COLUMN b"))
        .contains("partition p=text is in another format", "convert it from its own rows");
    hive.execute(
        "INSERT OVERWRITE TABLE migrated PARTITION (p = 'text') SELECT a, b, c FROM migrated WHERE p = 'text'");
    table.alter("DROP COLUMN b");

    hive.query("SELECT * FROM migrated").returns("1|c1|text", "2|c2|tulip");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          over_dynamic | INSERT OVERWRITE TABLE %s SELECT * FROM %<s
          into_dynamic | INSERT INTO %s VALUES (2, 'b', 'c', 'new'), (2, 'b', 'c', 'text')
          into_static  | INSERT INTO %s PARTITION (p = 'text') VALUES (2, 'b', 'c')
          """)
  void aWriteThatWouldGarbleAnOldPartitionIsRefused(String name, String write) {
    createWithText(name).alter("SET FILEFORMAT TULIP");

    assertThatThrownBy(() -> hive.executeInNewSession(write.formatted(name)))
        .hasMessageContaining("partition p=text is in another format than the table");

    assertThat(hive.run("SELECT * FROM " + name)).containsExactly("1|b1|c1|text");
  }

  @Test
  void newPartitionsAreWrittenBesideOldOnes() {
    createWithText("beside").alter("SET FILEFORMAT TULIP");

    hive.execute("INSERT INTO beside VALUES (2, 'b2', 'c2', 'a=b/c')");

    assertThat(hive.run("SELECT * FROM beside"))
        .containsExactlyInAnyOrder("1|b1|c1|text", "2|b2|c2|a=b/c");
  }

  @Test
  void aTableWithoutPartitionsCannotBeSwitchedOverItsOldFiles() {
    hive.execute("CREATE TABLE flat (a int)", "INSERT INTO flat VALUES (1)");

    assertThat(hive.failure("ALTER TABLE flat SET FILEFORMAT TULIP"))
        .contains("it holds files in another format");

    assertThat(hive.run("SELECT * FROM flat")).containsExactly("1");
  }

  @Test
  void anOrcPartitionReadsByTheWayOutThatTheErrorGives() {
    hive.execute("CREATE TABLE orc_rows STORED AS ORC AS SELECT 1 AS a, 'b1' AS b, 'c1' AS c");
    Table table =
        hive.create("with_orc", V1)
            .add("tulip", V1, row(2, "b2", "c2"))
            .alter(
                "ADD PARTITION (p = 'orc') LOCATION '%s'"
                    .formatted(hive.table("orc_rows").directory()))
            .alter("PARTITION (p = 'orc') SET FILEFORMAT ORC");
    Query query = hive.query("SELECT * FROM with_orc");
    Query withoutEvolution = query.with("hive.exec.schema.evolution", false).in(FETCH, Mode.ROW);

    query.failsWith("partition p=orc is ORC", "SET hive.exec.schema.evolution=false");
    assertThat(hive.run("SELECT a FROM with_orc WHERE p = 'tulip'")).containsExactly("2");
    withoutEvolution.returns("1|b1|c1|orc", "2|b2|c2|tulip");

    table.alter("CHANGE a a string").alter("ADD COLUMNS (d int)");
    withoutEvolution.failsWith("still lists a with its old type", "UPDATE COLUMNS");
    table.alter("PARTITION (p = 'orc') UPDATE COLUMNS");
    withoutEvolution.returns("1|b1|c1|NULL|orc", "2|b2|c2|NULL|tulip");
  }

  @Test
  void aTextTableTakesNoNewTulipPartitionButReadsOneThatItHas() {
    Table table = createWithText("trial").add("tulip", V1, row(2, "b2", "c2"));
    String change = "ALTER TABLE trial PARTITION (p = 'tulip') SET FILEFORMAT TULIP";
    assertThatThrownBy(() -> hive.executeInNewSession(change))
        .hasMessageContaining("SET FILEFORMAT TULIP on the table");

    hive.run(change, TestHive.UNGUARDED);
    hive.query("SELECT * FROM trial").returns("1|b1|c1|text", "2|b2|c2|tulip");
    assertThat(
            hive.failure(
                "INSERT INTO trial PARTITION (p = 'tulip') VALUES (3, 'b', 'c')",
                Map.of("hive.exec.pre.hooks", "io.tulip.serde.TulipSchemaHook")))
        .contains("partition p=tulip is in another format than the table");

    table.alter("REPLACE COLUMNS (a int, c string) CASCADE");
    hive.query("SELECT a, if(p = 'tulip', c, '?') FROM trial").returns("1|?", "2|c2");
  }

  @Test
  void aTableThatHasLeftTulipShowsNoValueUnderAnotherColumn() {
    Table table =
        hive.create("gone", V1)
            .add("tulip", V1, row(2, "b2", "c2"))
            .alter("SET FILEFORMAT TEXTFILE");
    hive.query("SELECT * FROM gone").in(FETCH).returns("2|b2|c2|tulip");

    table.alter("REPLACE COLUMNS (a int, c string)");

    assertThat(hive.failure("SELECT * FROM gone")).contains("since it left the Tulip format");
  }

  private static Table createWithText(String name) {
    hive.execute("CREATE TABLE " + name + " (a int, b string, c string) PARTITIONED BY (p string)");
    return hive.table(name).add("text", TEXT);
  }
}
