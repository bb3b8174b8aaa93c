package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.it.data.TulipFiles;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.hive.Engine;
import io.tulip.tables.hive.LocationSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Statements that bring a table and files together keep them to one history. */
class PlacesIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String V1 = "t #0000000a v1 {1: a int}";
  private static final String V2 = "t #0000000a v2 {1: a int, 2: b int since 2}";
  private static final String OTHER = "t #0000000b v1 {1: a int}";

  @TempDir Path directory;

  @Test
  void aTableOverALoggersFilesTakesTheirNewestHistory() throws IOException {
    file("logs/new", V2, 1, 2);
    file("logs/old", V1, 3);

    hive.execute(external("logs", "a int, b int", ""), "INSERT INTO logs VALUES (4, 5)");

    assertThat(hive.run("SELECT * FROM logs")).containsExactlyInAnyOrder("1|2", "3|NULL", "4|5");
  }

  @Test
  void aTableCannotBringAnotherHistoryToADirectory() throws IOException {
    file("taken/file", V1, 1);
    hive.create("moving", OTHER);

    assertThat(hive.failure(external("taken", "a int", Table.properties(OTHER))))
        .contains("the lineages differ", "tulip table ddl LOCATION");
    assertThat(hive.failure("ALTER TABLE moving SET LOCATION '%s/taken'".formatted(directory)))
        .contains("the lineages differ");
  }

  @Test
  void twoTablesOnOneDirectoryCannotFork() throws IOException {
    file("shared/file", V1, 1);
    hive.execute(external("shared", "a int", ""));
    hive.execute(external("shared", "a int", "").replaceFirst("shared", "second"));
    hive.execute("ALTER TABLE shared ADD COLUMNS (b int)");

    assertThat(hive.failure("ALTER TABLE second ADD COLUMNS (c string)"))
        .contains("its directory has gone on to v2");
    hive.table("second").publish(V2).alter("ADD COLUMNS (c string)");

    assertThat(hive.run("SELECT * FROM second")).containsExactly("1|NULL|NULL");
  }

  @Test
  void aTableByNameReadsADirectoryWithAHistoryButDoesNotWriteToIt() throws Exception {
    file("named/file", V1, 1);
    hive.execute(external("named", "a int", ""), "ALTER TABLE named CHANGE a b int");
    hive.execute(
        external("named", "a int", "'tulip.match' = 'name'").replaceFirst("named", "by_name"));

    assertThat(hive.run("SELECT * FROM by_name")).containsExactly("1");
    assertThat(hive.failure("INSERT INTO by_name VALUES (2)"))
        .contains("this directory has a history");
    assertThatThrownBy(() -> new Ingest(hive).run("by_name", "in.json", "{\"a\": 2}"))
        .hasMessageContaining("this directory has a history");
  }

  @Test
  void aDroppedColumnStaysDroppedInATableThatIsMadeFromItsDirectory() throws IOException {
    file("lost/file", V2, 1, 2);
    hive.execute(
        external("lost", "a int, b int", ""), "ALTER TABLE lost DROP COLUMN b", "DROP TABLE lost");

    var create = LocationSurvey.of(directory + "/lost", warning -> {});
    create.named(TableName.of("found"));
    create.statements(Engine.HIVE).forEach(hive::execute);

    assertThat(hive.run("SELECT * FROM found")).containsExactly("1");
  }

  @Test
  void loadDataTakesOnlyFilesThatTheTableCanRead() throws Exception {
    Table table = hive.create("loaded", V1).add("1", V1, row(1));
    String load = "LOAD DATA INPATH '%s' OVERWRITE INTO TABLE loaded PARTITION (p = '1')";
    Path text = Files.writeString(directory.resolve("text"), "2\n");

    assertThatThrownBy(() -> hive.executeInNewSession(load.formatted(text)))
        .hasMessageContainingAll("not a Tulip file", "Nothing was moved");
    assertThat(hive.failure(load.formatted(file("other", OTHER, 2)))).contains("lineages differ");
    assertThat(hive.failure(load.formatted(file("newer", V2, 2, 3)))).contains("a second meaning");
    assertThat(text).exists();
    assertThat(hive.run("SELECT a FROM loaded")).containsExactly("1");

    table.publish(V2);
    hive.execute(load.formatted(directory + "/new*"));
    assertThat(hive.run("SELECT a, b FROM loaded")).containsExactly("2|3");
  }

  @Test
  void filesWithoutAHistoryAreNotLoadedWhereTheirNamesHaveAnotherMeaning() {
    hive.execute(
        "CREATE TABLE unnamed STORED AS TULIP TBLPROPERTIES ('tulip.match' = 'name') AS SELECT 7 AS a",
        "CREATE TABLE reused (a int) STORED AS TULIP",
        "ALTER TABLE reused CHANGE a b int",
        "ALTER TABLE reused ADD COLUMNS (a int)",
        "CREATE TABLE unchanged (a int) STORED AS TULIP");
    String load = "LOAD DATA LOCAL INPATH '" + hive.table("unnamed").directory() + "' INTO TABLE ";

    assertThat(hive.failure(load + "reused")).contains("their names may not mean its columns");
    hive.execute(load + "unchanged");

    assertThat(hive.run("SELECT * FROM unchanged")).containsExactly("7");
  }

  @Test
  void aPartitionIsExchangedOnlyBetweenTablesOfOneHistory() throws Exception {
    hive.create("giver", V1).add("1", V1, row(1));
    hive.create("stranger", OTHER);
    hive.create("sibling", V1);
    String exchange = "ALTER TABLE %s EXCHANGE PARTITION (p = '1') WITH TABLE giver";

    assertThatThrownBy(() -> hive.executeInNewSession(exchange.formatted("stranger")))
        .hasMessageContaining("the lineages differ");
    assertThat(hive.run("SELECT * FROM giver")).containsExactly("1|1");
    hive.execute(exchange.formatted("sibling"));

    assertThat(hive.run("SELECT * FROM sibling")).containsExactly("1|1");
  }

  @Test
  void anExportIsImportedOnlyUnderItsOwnHistory() {
    hive.execute(
        "CREATE TABLE exported (a int) STORED AS TULIP",
        "INSERT INTO exported VALUES (1)",
        "CREATE TABLE alike (a int) STORED AS TULIP",
        "EXPORT TABLE exported TO '%s/export'".formatted(directory));
    String importInto = "IMPORT TABLE %s FROM '" + directory + "/export'";

    assertThatThrownBy(() -> hive.executeInNewSession(importInto.formatted("alike")))
        .hasMessageContaining("the lineages differ");
    assertThat(hive.run("SELECT * FROM alike")).isEmpty();
    hive.execute(importInto.formatted("imported"), "INSERT INTO imported VALUES (2)");

    assertThat(hive.run("SELECT * FROM imported")).containsExactlyInAnyOrder("1", "2");
  }

  private String external(String name, String columns, String properties) {
    return "CREATE EXTERNAL TABLE %s (%s) STORED AS TULIP LOCATION '%s'%s"
        .formatted(
            name,
            columns,
            directory.resolve(name),
            properties.isEmpty() ? "" : " TBLPROPERTIES (" + properties + ")");
  }

  private Path file(String name, String history, Object... values) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, TulipFiles.of(history, row(values)));
  }
}
