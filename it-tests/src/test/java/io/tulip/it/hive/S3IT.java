package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.work.Progress;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.TulipProcess;
import io.tulip.it.s3.FaultyLink.Fault;
import io.tulip.it.s3.S3Server;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.compact.TableCompaction;
import io.tulip.tables.condition.Condition;
import io.tulip.tables.erase.Deletion;
import io.tulip.tables.erase.Purge;
import io.tulip.tables.hive.WholeHiveTable;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Hive and the command on a real S3 server. */
@Tag("slow")
class S3IT {
  private static final S3Server S3 = S3Server.get();

  @RegisterExtension static final TestHive hive = new TestHive(S3.settings());

  private final String bucket = S3Server.get().newBucket();

  @TempDir Path local;

  S3IT() throws IOException {}

  @Test
  void aTableIsWrittenEvolvedIngestedErasedAndCompacted() throws Exception {
    hive.execute(
        "CREATE EXTERNAL TABLE hits (id bigint, ip string) STORED AS TULIP LOCATION '%s/hits'"
            .formatted(bucket),
        "INSERT INTO hits VALUES (1, 'a'), (2, 'b')",
        "ALTER TABLE hits CHANGE COLUMN id n bigint");
    new Ingest(hive).run("hits", "in.jsonl", "{\"n\":3,\"ip\":\"c\",\"ms\":7}\n");
    hive.execute("ALTER TABLE hits DROP COLUMN ip");
    var table = new WholeHiveTable(hive.connection(), TableName.of("hits"));
    var swapper = new Swapper(Duration.ZERO, new Crew.Threads(2), Progress.HIDDEN, line -> {});

    assertThat(new Deletion(table, swapper).run(Condition.parse("n = 2"), false)).isOne();
    assertThat(new Purge(table, swapper).run(false)).isEqualTo(2);
    new TableCompaction(table, swapper).run(new Compaction.Options(1 << 20, true));

    assertThat(LiveFiles.under(table.directory())).hasSize(1);
    assertThat(hive.run("SELECT n, max(ms) FROM hits GROUP BY n"))
        .containsExactlyInAnyOrder("1|NULL", "3|7");
  }

  @Test
  void anOverwriteThatComesWhileACompactionsDeleteIsOnItsWayKeepsItsFile() throws Exception {
    hive.execute(
        "CREATE EXTERNAL TABLE raced (n int) STORED AS TULIP LOCATION '%s/raced'".formatted(bucket),
        "INSERT INTO raced VALUES (1)");
    Place directory = Locations.place(bucket + "/raced");
    NumberFiles.write(directory.child("000000_0_copy_1"), 2);
    var overwrite = new FutureTask<>(() -> hive.run("INSERT OVERWRITE TABLE raced VALUES (1)"));
    S3.link.policy =
        request -> {
          if (request.matches("(?s)DELETE \\S*/raced/000000_0 .*")) {
            // Only the first time, so Hive's own requests pass.
            overwrite.run();
          }
          return Fault.NONE;
        };

    NumberFiles.compact(directory);

    overwrite.get(0, TimeUnit.SECONDS);
    assertThat(LiveFiles.under(directory)).containsExactly(directory.child("000000_0"));
    assertThat(hive.run("SELECT n FROM raced")).containsExactly("1");
  }

  @Test
  void theEmbeddedHiveTakesTheStoresKeysFromCoreSite() throws Exception {
    String script =
        "CREATE EXTERNAL TABLE t (n int) STORED AS TULIP LOCATION '%s/t'; INSERT INTO t VALUES (1), (2); SELECT sum(n) FROM t"
            .formatted(bucket);

    assertThat(
            run(0, "sql", "--warehouse", local.resolve("w"), "--format", "tsv", "-e", script)
                .lines())
        .endsWith("3");

    assertThat(Files.readString(local.resolve("w/logs/hive.log"))).doesNotContain("the-secret");
  }

  @Test
  void anOutputIsUploadedWholeOrNotAtAllAndIsNeverCopied() throws Exception {
    String file = bucket + "/out/a.tulip";
    Path good = Files.writeString(local.resolve("good.jsonl"), "{\"n\":1}\n");
    Path schema = Files.writeString(local.resolve("t.schema"), "t { n int }");
    NumberFiles.write(Locations.place(file), 9);
    List<String> writes = new CopyOnWriteArrayList<>();
    S3.link.policy =
        request -> {
          if (request.startsWith("PUT")) {
            writes.add(request);
          }
          return Fault.NONE;
        };

    run(
        1,
        "convert",
        Files.writeString(local.resolve("bad.jsonl"), "{\"n\":\"x\"}\n"),
        "--schema",
        schema,
        "-o",
        file);
    assertThat(writes).isEmpty();
    run(0, "convert", good, "--schema", schema, "-o", file);

    assertThat(writes)
        .singleElement()
        .asString()
        .contains("/out/a.tulip ")
        .doesNotContainIgnoringCase("copy-source");
    assertThat(NumberFiles.in(Locations.place(bucket + "/out"))).containsExactly(1);
  }

  @Test
  void manyFilesAreOpenedSideBySide() throws Exception {
    Place directory = Locations.place(bucket + "/many");
    Parallel.map(
        8,
        IntStream.range(0, 100).boxed().toList(),
        n -> {
          NumberFiles.write(directory.child("p=" + n % 2).child("f" + n), n);
          return n;
        });
    Map<List<String>, String> commands =
        Map.of(
            List.of("verify"), "No damage in 100 files",
            List.of("cat", "--where", "n = 77"), "{\"n\":77}",
            List.of("table", "ddl"), "PARTITIONED BY");
    for (Map.Entry<List<String>, String> command : commands.entrySet()) {
      S3.link.reset();
      S3.link.delayMillis = 100;

      assertThat(run(0, Stream.concat(command.getKey().stream(), Stream.of(directory)).toArray()))
          .contains(command.getValue());
      assertThat(S3.link.mostAtOnce).as("%s", command).hasValueGreaterThan(7);
      assertThat(S3.link.requests)
          .as("%s", command)
          .hasValueLessThan(command.getKey().contains("cat") ? 700 : 300);
    }
  }

  @Test
  void oneOfSeveralRacingCommitsToARepositoryGetsEachVersion() throws Exception {
    Repository repository = Locations.repository(bucket + "/schemas");
    repository.apply(LoggingSchema.parse("t { a int }"), Evolution.LOSSY);
    for (int version = 2; version < 12; version++) {
      String name = "v" + version;
      List<Boolean> won =
          Parallel.map(
              8,
              IntStream.range(0, 8).boxed().toList(),
              n -> Draft.claim(Locations.place(bucket + "/" + name), new byte[] {n.byteValue()}));
      assertThat(won).containsOnlyOnce(true);
    }
    assertThat(
            repository
                .apply(LoggingSchema.parse("t { a bigint }"), Evolution.LOSSY)
                .after()
                .version())
        .isEqualTo(2);

    Repository unsafe = Locations.repository(S3.newBucket() + "/schemas");
    S3.link.policy = request -> Fault.UNCONDITIONAL;
    assertThatThrownBy(() -> unsafe.apply(LoggingSchema.parse("t { a int }"), Evolution.LOSSY))
        .hasMessageContaining("conditional writes");
  }

  @Test
  void aStoreThatRefusesGivesOneLineWithThePath() throws Exception {
    S3.link.policy = request -> Fault.FORBIDDEN;

    assertThat(run(1, "cat", bucket + "/a.tulip", "--limit", "1").lines())
        .singleElement()
        .asString()
        .contains(bucket + "/a.tulip", "403")
        .doesNotContain("the-secret");
  }

  private static String run(int status, Object... arguments) throws Exception {
    return TulipProcess.run(S3.command(arguments)).expect(status);
  }
}
