package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.storage.Place;
import io.tulip.ingest.work.Progress;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.TulipFiles;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.catalog.WholeTable;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.compact.TableCompaction;
import io.tulip.tables.condition.Condition;
import io.tulip.tables.erase.Deletion;
import io.tulip.tables.erase.Purge;
import io.tulip.tables.hive.SchemaEditor;
import io.tulip.tables.hive.Sync;
import io.tulip.tables.hive.WholeHiveTable;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The {@code table} commands that edit a schema, erase and compact. */
class TableLifeIT {
  @RegisterExtension static final TestHive hive = new TestHive(DdlContract.ONLY_THE_HOOK);

  private static final Evolution EXACT = Evolution.exact("No");
  private static final String USERS =
      "t #0000000a v1 { 1: id int, 2: who struct<1: name string, 2: mail string> }";

  private final List<String> report = new ArrayList<>();
  private final Swapper swapper =
      new Swapper(Duration.ZERO, new Crew.Threads(2), Progress.HIDDEN, report::add);

  @Test
  void aShownFileRenamesInsideAStructAndARevertUndoesThatAndADrop(@TempDir Path schemas)
      throws IOException {
    hive.create("edited", USERS).add("a", USERS, row(1L, row("ada", "a@x")));
    String shown = show("edited");
    SchemaEditor overtaken = editor("edited");

    String renamed =
        shown.replace("name string", "login string formerly name").replace("id int,", "");
    assertThat(apply("edited", renamed, true)).startsWith("Table edited would have t v2");
    assertThat(apply("edited", renamed, false))
        .contains("  rename who.name to login: old rows show their values");
    assertThat(hive.run("SELECT who.login FROM edited")).containsExactly("ada");

    String stale = shown.replace("id int", "id bigint");
    assertThatThrownBy(() -> apply("edited", stale, false)).hasMessageContaining("based on v1");
    assertThatThrownBy(() -> overtaken.apply(LoggingSchema.parse(stale), EXACT, false))
        .hasMessageContaining("does not continue");
    assertThatThrownBy(() -> apply("edited", "t { p int }", true))
        .hasMessageContaining("p is a partition column");
    assertThatThrownBy(() -> apply("edited", "other { a int }", false))
        .hasMessageContaining("has one named t");

    editor("edited").revert(1, EXACT, false);
    assertThat(hive.run("SELECT id, who.name FROM edited")).containsExactly("1|ada");
    assertThat(editor("edited").log())
        .containsSubsequence(
            "v3",
            "  restore id, dropped in v2, as id: its rows show their values",
            "v2",
            "v1",
            "  add id int");

    Repository repository = Repository.onDisk(schemas);
    editor("edited").moveTo(repository);
    editor("edited").moveTo(repository);
    assertThat(repository.version("t", 1)).isEqualTo(History.parse(USERS));
    assertThatThrownBy(() -> editor("edited").revert(2, EXACT, false))
        .hasMessageContaining("lives in the repository");
    History next =
        repository
            .apply(LoggingSchema.parse(show("edited").replace("id int", "id bigint")), EXACT)
            .after();
    assertThat(new Sync(TableName.of("edited"), next, repository.toString()).run(hive.connection()))
        .startsWith("Table edited now has t v4");
  }

  @Test
  void aTableWithoutAHistoryGetsOneAndKeepsItsComments() throws IOException {
    hive.run(
        "CREATE TABLE plain (a int COMMENT 'Two\\nlines, \\\\ é', b string) STORED AS TULIP",
        TestHive.UNGUARDED);

    apply("plain", show("plain").replace("b string", "c string formerly b"), false);

    assertThat(show("plain")).contains(" v2", "a int comment 'Two\\nlines, \\\\ é'", "c string");
  }

  @Test
  void deleteFollowsRenamesAndTypedPartitionsAndLeavesNoStaleAnswer() throws IOException {
    hive.execute(
        "CREATE TABLE hits (who string, n int) PARTITIONED BY (day date, hr int, s string) STORED AS TULIP",
        "INSERT INTO hits VALUES ('ada', 1, '2027-01-01', 9, 'a/b'), ('bo', 2, '2027-01-01', 9, 'a/b'),"
            + " ('ada', 3, '2027-01-01', 10, '%41'), ('ada', 4, NULL, NULL, 'x')",
        "ALTER TABLE hits CHANGE COLUMN who login string");

    assertThatThrownBy(() -> delete("hits", "who = 'ada'", false))
        .hasMessageContaining("so write login");
    assertThat(delete("hits", "login = 'ada'", true)).isEqualTo(3);
    assertThat(delete("hits", "hr > 9 AND s = '%41' OR day IS NULL", true)).isEqualTo(2);
    assertThat(delete("hits", "NOT day > '2027-01-01' AND login = 'ada' AND hr < 10", false))
        .isOne();
    assertThat(report).endsWith("Deleted 1 row from 1 file of table hits");
    assertThat(delete("hits", "day IS NULL", false)).isOne();

    assertThat(hive.run("SELECT count(*), min(n), max(n) FROM hits")).containsExactly("2|2|3");
    assertThat(
            hive.run("DESCRIBE FORMATTED hits PARTITION (day = '2027-01-01', hr = 9, s = 'a/b')"))
        .anyMatch(line -> line.matches("\\|numRows *\\|1 *"))
        .noneMatch(line -> line.contains("COLUMN_STATS_ACCURATE"));
  }

  @Test
  void ingestingAnOldInputAgainBringsNothingBack() throws Exception {
    String log = "{\"id\":1,\"ip\":\"a\"}\n{\"id\":2,\"ip\":\"b\"}\n";
    new Ingest(hive).run("logged", "in.jsonl", log);

    assertThat(delete("logged", "id > 0", false)).isEqualTo(2);
    new Ingest(hive).run("logged", "in.jsonl", log);

    assertThat(hive.run("SELECT * FROM logged")).isEmpty();
  }

  @Test
  void aPartitionElsewhereIsErasedAndOneInAnotherFormatIsRefused(@TempDir Path elsewhere)
      throws IOException {
    Table table = hive.create("spread", USERS).add("a", USERS, row(1L, null)).add("text", USERS);
    Files.createDirectory(elsewhere.resolve("HIVE_UNION_SUBDIR_1"));
    Files.write(
        elsewhere.resolve("HIVE_UNION_SUBDIR_1/000000_0"),
        TulipFiles.of(USERS, row(1L, null), row(2L, null)));
    table.alter("ADD PARTITION (p = 'far') LOCATION '" + elsewhere.toUri() + "'");
    Files.delete(table.files("text").get(0));
    table.alter("PARTITION (p = 'text') SET FILEFORMAT TEXTFILE");

    assertThatThrownBy(() -> delete("spread", "id = 1", false))
        .hasMessageContaining("spread/p=text is in another format");
    assertThat(delete("spread", "id = 1 AND p != 'text'", false)).isEqualTo(2);
    new TableCompaction(whole("spread"), swapper).run(new Compaction.Options(1 << 20, true));
    assertThat(report).contains("spread/p=text: in another format, and left alone");
  }

  @Test
  void aDirectoryThatIsNoPartitionYetIsNamedAndOddValuesBlockNothing() throws IOException {
    hive.execute(
        "CREATE TABLE late PARTITIONED BY (hr int) STORED AS TULIP TBLPROPERTIES (%s)"
            .formatted(Table.properties(NumberFiles.HISTORY)));
    Place directory = Place.local(hive.table("late").directory());
    NumberFiles.write(directory.child("hr=08").child("a"), 1);
    NumberFiles.write(directory.child("hr=9").child("a"), 2);

    assertThat(delete("late", "n = 1 AND hr > 8", false)).isZero();
    assertThatThrownBy(() -> delete("late", "n = 1", false))
        .hasMessageContainingAll("hr=08", "MSCK REPAIR")
        .hasMessageNotContaining("hr=9");
    hive.execute("MSCK REPAIR TABLE late");

    assertThat(delete("late", "n = 1 AND hr = 8", false)).isOne();
    assertThat(hive.run("SELECT n FROM late")).containsExactly("2");
  }

  @Test
  void purgeSaysWhatGoesAndARestoreThenSaysThatItIsGone() throws IOException {
    Table table =
        hive.create("purged", USERS).add("a", USERS, row(1L, row("ada", "ada@example.org")));
    apply("purged", "t { n bigint formerly id, who struct<name string> }", false);

    assertThat(new Purge(whole("purged"), swapper).run(true)).isOne();
    assertThat(whole("purged").purges().latest()).isZero();
    assertThat(new Purge(whole("purged"), swapper).run(false)).isOne();
    assertThat(report)
        .endsWith(
            "The values of these fields will be gone for good:",
            "  who.mail string, dropped in v2",
            "Purged 1 value from 1 file of table purged");
    assertThat(new Purge(whole("purged"), swapper).run(false)).isZero();

    assertThat(
            apply(
                "purged",
                "t { n bigint, who struct<name string, mail string formerly mail> }",
                false))
        .anyMatch(line -> line.contains("were purged and are gone"));
    assertThat(hive.run("SELECT n, who.name, who.mail FROM purged")).containsExactly("1|ada|NULL");

    History ahead = EXACT.apply(editor("purged").history(), LoggingSchema.parse("t { n bigint }"));
    table.add("b", ahead.toString(), row(5L));
    assertThatThrownBy(() -> new Purge(whole("purged"), swapper).run(false))
        .hasMessageContaining("the table is only at v3");
    table.set("tulip.schema.version", 1);
    assertThatThrownBy(() -> new Purge(whole("purged"), swapper).run(false))
        .hasMessageContaining("read-only");
  }

  @Test
  void theLogRemembersAPurgeAfterAnother() throws IOException {
    hive.create("twice", USERS).add("a", USERS, row(1L, row("ada", "a@x")));
    apply("twice", "t { who struct<name string, mail string> }", false);
    assertThat(new Purge(whole("twice"), swapper).run(false)).isOne();
    apply("twice", "t { id int formerly id, who struct<name string> }", false);
    assertThat(new Purge(whole("twice"), swapper).run(false)).isOne();

    assertThat(editor("twice").log())
        .anyMatch(line -> line.matches("  restore id.*were purged and are gone"));
  }

  @Test
  void purgeLeavesAFieldThatIsRestoredWhileItLooks() throws IOException {
    hive.create("raced", USERS).add("a", USERS, row(1L, row("ada", null)));
    apply("raced", "t { id int }", false);
    WholeTable seen = whole("raced");
    editor("raced").revert(1, EXACT, false);
    // As where the server cannot write to the table's directory.
    Place.local(hive.table("raced").directory()).child("_tulip").deleteWhole();

    assertThatThrownBy(() -> new Purge(seen, swapper).run(false))
        .hasMessageContaining("restored just now");

    assertThat(hive.run("SELECT who.name FROM raced")).containsExactly("ada");
    assertThat(editor("raced").log()).noneMatch(line -> line.contains("purged"));
  }

  @Test
  void compactKeepsBucketsOnlyWhereTheTableHasThem() throws IOException {
    for (String clause : List.of("", "CLUSTERED BY (n) INTO 2 BUCKETS")) {
      String name = clause.isEmpty() ? "loose" : "bucketed";
      hive.execute(
          "CREATE TABLE %s (n int) %s STORED AS TULIP TBLPROPERTIES (%s)"
              .formatted(name, clause, Table.properties(NumberFiles.HISTORY)));
      Place directory = NumberFiles.fill(Place.local(hive.table(name).directory()));
      NumberFiles.write(directory.child("000001_0"), 4);

      new TableCompaction(whole(name), swapper).run(new Compaction.Options(1 << 20, true));

      assertThat(LiveFiles.under(directory)).hasSize(clause.isEmpty() ? 1 : 2);
      assertThat(NumberFiles.in(directory)).containsExactly(1, 2, 3, 4);
    }
  }

  @Test
  void aSortedTableStillJoinsByItsOrderAfterADeletion() throws IOException {
    hive.execute(
        "CREATE TABLE sorted (n int) CLUSTERED BY (n) SORTED BY (n) INTO 2 BUCKETS STORED AS TULIP",
        "INSERT INTO sorted VALUES (3), (1), (2), (2), (4)");
    assertThatThrownBy(
            () ->
                new TableCompaction(whole("sorted"), swapper)
                    .run(new Compaction.Options(1 << 20, true)))
        .hasMessageContaining("SORTED BY");

    delete("sorted", "n IN (1, 4)", false);

    assertThat(
            hive.run(
                "SELECT n, count(*) FROM sorted GROUP BY n",
                Map.of("hive.map.groupby.sorted", "true")))
        .containsExactlyInAnyOrder("2|2", "3|1");
  }

  private long delete(String table, String condition, boolean isDryRun) throws IOException {
    return new Deletion(whole(table), swapper).run(Condition.parse(condition), isDryRun);
  }

  private static WholeTable whole(String table) throws IOException {
    return new WholeHiveTable(hive.connection(), TableName.of(table));
  }

  private static String show(String table) throws IOException {
    return LoggingSchema.of(editor(table).history()).toString();
  }

  private static List<String> apply(String table, String file, boolean isDryRun)
      throws IOException {
    return editor(table).apply(LoggingSchema.parse(file), EXACT, isDryRun);
  }

  private static SchemaEditor editor(String table) throws IOException {
    return new SchemaEditor(hive.connection(), TableName.of(table));
  }
}
