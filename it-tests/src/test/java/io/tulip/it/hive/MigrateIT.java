package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.storage.Place;
import io.tulip.ingest.work.Progress;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.migrate.Migration;
import io.tulip.tables.sort.SortOrder;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a migration does as its two tables change. The sources are text, which is quick to make. */
class MigrateIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private final Migrate migrate = new Migrate(hive);

  @Test
  void itCopiesCatchesUpAndSwapsAManagedTable() throws Exception {
    create("", "views", "a", "b", "c", "d");
    hive.execute("ALTER TABLE views ADD PARTITION (p = 'empty')");
    migrate.run("views", "views_new");
    assertThat(migrate.report).containsExactly("keep 0, copy 5, drop 0", "verified 5");
    assertThat(migrate.statements).filteredOn(sql -> sql.startsWith("INSERT")).hasSize(1);
    List<Path> untouched = hive.table("views_new").files("a");

    write("views", "b", "2,B\n");
    write("views", "e", "5,e\n");
    hive.execute(
        "ALTER TABLE views DROP PARTITION (p = 'c')",
        "ALTER TABLE views ADD PARTITION (p = 'e')",
        "ALTER TABLE views PARTITION (p = 'd') SET SERDEPROPERTIES ('field.delim' = ';')");
    Migration.Result result = migrate.run("views", "views_new");

    assertThat(migrate.report).containsExactly("keep 2, copy 3, drop 1", "verified 3");
    assertThat(hive.table("views_new").files("a")).hasSize(1).isEqualTo(untouched);
    assertThat(result.rows()).isEqualTo(4);
    assertThat(result.sourceBytes()).isEqualTo(16);
    result.swap().forEach(hive::execute);
    hive.execute("ALTER TABLE views CHANGE COLUMN s text string");
    List<String> rows = List.of("1|a|a", "2|B|b", "NULL|NULL|d", "5|e|e");
    assertThat(hive.run("SELECT n, text, p FROM views")).isEqualTo(rows);
    assertThat(hive.run("SELECT * FROM views_old")).isEqualTo(rows);
    assertThat(hive.run("SHOW PARTITIONS views")).isEqualTo(hive.run("SHOW PARTITIONS views_old"));
    refused("views", "views_new", "it is a Tulip table already");
    refused(
        "views_old", "views", "it exists, and is not a copy in progress of migrateit.views_old");
  }

  @Test
  void whatCannotBeCopiedIsRefusedBeforeAnythingIsCreated() {
    hive.execute(
        "CREATE TABLE unions (n int, u array<uniontype<int, string>>)",
        "CREATE TABLE zoned (t timestamp with local time zone)",
        "CREATE TABLE plain (n int)",
        "CREATE VIEW a_view AS SELECT * FROM plain");

    refused("unions", "never", "Tulip cannot hold the column u array<uniontype<int,string>>");
    refused("zoned", "never", "Tulip cannot hold the column t timestamp with local time zone");
    refused("a_view", "never", "table migrateit.a_view: it is a view");
    refused("plain", "PLAIN", "it exists");
    assertThat(hive.run("SHOW TABLES")).doesNotContain("never");
  }

  @Test
  @Tag("slow")
  void anExternalTableStaysExternalAndClosedAndItsCopysDirectoryIsNotTakenAgain() throws Exception {
    create("EXTERNAL", "outer_t", "a");
    var closed = PosixFilePermissions.fromString("rwxr-x---");
    Files.setPosixFilePermissions(hive.table("outer_t").directory(), closed);

    migrate.run("outer_t", "outer_new").swap().forEach(hive::execute);

    assertThat(Files.getPosixFilePermissions(hive.table("outer_new").directory()))
        .isEqualTo(closed);
    hive.execute("ALTER TABLE outer_t DROP COLUMN n");
    assertThat(hive.run("SELECT * FROM outer_t")).containsExactly("a|a");
    assertThat(hive.run("SELECT * FROM outer_t_old")).containsExactly("1|a|a");
    refused("outer_t_old", "outer_new", "outer_new is in use");
    hive.execute("DROP TABLE outer_t");
    assertThat(hive.table("outer_new").files("a")).hasSize(1);
  }

  @Test
  @Tag("slow")
  void rowsThatSomeoneElseWroteAreNeverReplaced() throws Exception {
    create("", "shared", "a", "b");
    String insert = "INSERT INTO shared_new PARTITION (p = 'a') VALUES (9, 'mine')";
    // Even in the middle of a batch.
    Migrate crossed = once("INSERT", () -> hive.execute(insert));
    crossed.run("shared", "shared_new");
    assertThat(crossed.report).last().asString().startsWith("someone else has written to p=a");

    write("shared", "a", "1,changed\n");
    refused("shared", "shared_new", "someone else has written to p=a, which would have to be");
    hive.execute("ALTER TABLE shared DROP PARTITION (p = 'a')");
    refused("shared", "shared_new", "someone else has written to p=a");

    assertThat(hive.run("SELECT s FROM shared_new")).containsExactlyInAnyOrder("a", "b", "mine");
    hive.execute("ALTER TABLE shared_new DROP PARTITION (p = 'a')");
    assertThat(migrate.run("shared", "shared_new").rows()).isOne();
  }

  @Test
  @Tag("slow")
  void aCopyThatIsRewrittenWhileItIsCaughtUpIsNotDoubled() throws Exception {
    create("", "merged", "a");
    migrate.run("merged", "merged_new");
    write("merged", "a", "1,changed\n");
    Path partition = hive.table("merged_new").directory().resolve("p=a");
    var recompress =
        new Compaction(
            new Compaction.Options(1 << 20, true, SortOrder.NONE, 2),
            new Swapper(Duration.ZERO, Crew.ALONE, Progress.HIDDEN, line -> {}));
    Migrate crossed =
        new Migrate(
            hive,
            sql -> {
              if (sql.startsWith("INSERT")) {
                recompress.run(Place.local(partition));
              }
              return sql;
            });

    assertThatThrownBy(() -> crossed.run("merged", "merged_new"))
        .hasMessageContaining("someone else has rewritten p=a");

    assertThat(hive.run("SELECT s FROM merged_new")).containsExactly("a");
  }

  @Test
  @Tag("slow")
  void aChangeOfColumnsStopsItUntilTheTargetHasItToo() throws Exception {
    hive.execute("CREATE TABLE grown (n int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
    Files.writeString(hive.table("grown").directory().resolve("rows"), "1,hidden\n");
    migrate.run("grown", "grown_new");
    // Hive would answer from the statistics that it gave the empty table.
    assertThat(hive.run("SELECT count(*) FROM grown_new")).containsExactly("1");

    hive.execute("ALTER TABLE grown ADD COLUMNS (s string)");
    refused("grown", "grown_new", "only migrateit.grown has column s string");
    hive.execute("ALTER TABLE grown_new ADD COLUMNS (s string)");
    migrate.run("grown", "grown_new");

    assertThat(hive.run("SELECT * FROM grown_new")).containsExactly("1|hidden");
    hive.execute("DROP TABLE grown", "CREATE TABLE grown (n int, s string)");
    refused("grown", "grown_new", "is not a copy in progress");
  }

  @Test
  @Tag("slow")
  void aWrongCopyIsDiscardedOnAStrictServerThatForbidsSettings() throws Exception {
    create("", "wrong", "a", "b");
    Migrate faulty =
        new Migrate(
            hive,
            sql -> {
              if (sql.matches("SET .*=.*")) {
                throw new SQLException("Cannot modify it at runtime");
              }
              return sql.replace("SELECT `n`, `s`,", "SELECT `n`, replace(`s`, 'b', 'B'),");
            });
    faulty.settings =
        List.of(
            "hive.exec.dynamic.partition.mode=strict",
            "hive.strict.checks.no.partition.filter=true");

    assertThatThrownBy(() -> faulty.run("wrong", "wrong_new"))
        .hasMessageContaining("the copy differs from the source in p=b (other values)");

    assertThat(hive.run("SELECT * FROM wrong_new")).containsExactly("1|a|a");
    hive.execute("ALTER TABLE wrong PARTITION (p = 'b') SET SERDEPROPERTIES ('field.delim' = ';')");
    assertThatThrownBy(() -> faulty.run("wrong", "wrong_new"))
        .hasMessageContaining("p=b has delimiters of its own");
  }

  @Test
  @Tag("slow")
  void rowsThatTheConditionMissesAreNotTakenForAnEmptyPartition() throws Exception {
    create("", "missed", "a", "b");
    Migrate blind =
        new Migrate(
            hive,
            sql ->
                sql.startsWith("EXPLAIN")
                    ? sql
                    : sql.replace("`missed` WHERE md5", "`missed` WHERE n = 1 AND md5"));

    assertThatThrownBy(() -> blind.run("missed", "missed_new"))
        .hasMessageContaining("it has rows in a partition that was copied as empty");
  }

  @Test
  @Tag("slow")
  void aSourceThatChangesBetweenCopyAndCheckIsCopiedAgain() throws Exception {
    create("", "moving", "a");
    Migrate crossed = once("tulip_sum", () -> write("moving", "a", "7,later\n"));

    crossed.run("moving", "moving_new");

    assertThat(crossed.report).containsSubsequence("verified 0", "verified 1");
    assertThat(hive.run("SELECT * FROM moving_new")).containsExactly("7|later|a");
  }

  @Test
  @Tag("slow")
  void ofTwoRunsOneStopsAndNoRowIsDoubled() throws Exception {
    create("", "raced", "a", "b");
    Migrate beaten = once("DROP TABLE", () -> migrate.run("raced", "raced_new"));

    assertThatThrownBy(() -> beaten.run("raced", "raced_new")).hasMessageContaining("another run");

    assertThat(hive.run("SELECT * FROM raced_new")).containsExactly("1|a|a", "2|b|b");
    assertThat(hive.table("raced_new").directory().resolve("_tulip/migrate/staging"))
        .isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void aRunThatDiesWhilePublishingIsFinishedWithoutCopying() throws Exception {
    create("", "cut", "a", "b");
    Migrate dying =
        once(
            " ADD IF NOT EXISTS",
            () -> {
              throw new IllegalStateException("dead");
            });
    assertThatThrownBy(() -> dying.run("cut", "cut_new")).hasMessage("dead");

    migrate.run("cut", "cut_new");

    assertThat(migrate.statements).noneMatch(sql -> sql.startsWith("INSERT"));
    assertThat(hive.run("SELECT * FROM cut_new")).containsExactly("1|a|a", "2|b|b");
  }

  private interface Action {
    void run() throws Exception;
  }

  /** A run in which something happens just before the first statement with this text. */
  private static Migrate once(String text, Action action) {
    AtomicBoolean done = new AtomicBoolean();
    return new Migrate(
        hive,
        sql -> {
          if (sql.contains(text) && !done.getAndSet(true)) {
            action.run();
          }
          return sql;
        });
  }

  private void refused(String source, String target, String message) {
    assertThatThrownBy(() -> migrate.run(source, target)).hasMessageContaining(message);
  }

  /** With one row in each partition: its number and its name. */
  private static void create(String kind, String table, String... partitions) throws IOException {
    hive.execute(
        "CREATE %s TABLE %s (n int, s string) PARTITIONED BY (p string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"
            .formatted(kind, table));
    for (int i = 0; i < partitions.length; i++) {
      write(table, partitions[i], (i + 1) + "," + partitions[i] + "\n");
    }
    hive.execute("MSCK REPAIR TABLE " + table);
  }

  /** Behind the metastore's back. */
  private static void write(String table, String partition, String rows) throws IOException {
    Path directory = hive.table(table).directory().resolve("p=" + partition);
    Files.writeString(Files.createDirectories(directory).resolve("rows"), rows);
  }
}
