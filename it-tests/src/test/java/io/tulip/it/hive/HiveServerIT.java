package io.tulip.it.hive;

import static io.tulip.it.data.Checkout.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.cli.Tulip;
import io.tulip.it.data.JavaProcess;
import io.tulip.it.data.Outcome;
import io.tulip.it.data.TulipFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The command with {@code --url}, against the servers that docker/ runs. */
class HiveServerIT {
  @Order(1)
  @RegisterExtension
  static final RemoteMetastore metastore = new RemoteMetastore(Map.of());

  @Order(2)
  @RegisterExtension
  static final RemoteHiveServer server = new RemoteHiveServer(metastore);

  @TempDir Path directory;

  @Test
  void sqlRunsTheExampleOverTheTableOfAnEarlierRun() throws Exception {
    String earlier =
        "CREATE TABLE page_views (n int) STORED AS TULIP; INSERT INTO page_views VALUES (1);\n";

    assertThat(sql(earlier + Files.readString(ROOT.resolve("examples/evolution.sql"))).lines())
        .endsWith(
            "/home\tada\t200\tNULL\tNULL\t1-mon",
            "/home\tcy\t200\t{\"city\":\"Oslo\",\"lat\":59.9}\tNULL\t2-tue",
            "/home\tdi\ttimeout\t{\"city\":\"Lima\",\"lat\":-12.0}\tfeed\t3-wed");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aSessionHasTheFunctionsAndLikeKeepsTheHistory() throws Exception {
    String script =
        """
        CREATE DATABASE other; USE other;
        SELECT hex(to_tulip(named_struct('n', 10), 't v1 { 1: n int }'));
        CREATE TABLE a STORED AS TULIP TBLPROPERTIES ('tulip.schema' = 'a #0000002a v1 { 7: n int }');
        CREATE TABLE b LIKE a;
        SHOW TBLPROPERTIES b ('tulip.schema')
        """;

    assertThat(sql(script).succeeded().out()).startsWith("151400\n").contains("#0000002a", "7: n");
  }

  @Test
  void syncPublishesARenameAndTheListenerThenRefusesDdl() throws Exception {
    apply("clicks { n int, who string }");
    String create = tulip("table", "ddl", "clicks", "--repo", "schemas").succeeded().out();
    sql(create + "INSERT INTO clicks VALUES (1, 'ada')").succeeded();
    apply("clicks { name string formerly who, n bigint }");

    onServer("table", "sync", "clicks", "--repo", "schemas").succeeded();

    Outcome outcome = sql("SELECT name, n FROM clicks;\nALTER TABLE clicks ADD COLUMNS (x int)");
    assertThat(outcome.out()).isEqualTo("ada\t1\n");
    assertThat(outcome.failure())
        .startsWith("tulip: -e:2: ")
        .contains("repository")
        .hasLineCount(1);
  }

  @Test
  void ingestCreatesATableAndEvolvesIt() throws Exception {
    for (String day : new String[] {"monday", "tuesday"}) {
      onServer("ingest", example(day), "--table", "events", "--partition-from", "ds=ts")
          .succeeded();
    }

    assertThat(sql("SELECT ds, nvl(status__text, status), geo.city FROM events").lines())
        .containsExactlyInAnyOrder(
            "2027-01-04\t200\tNULL",
            "2027-01-04\t404\tNULL",
            "2027-01-05\ttimeout\tOslo",
            "2027-01-05\t200\tNULL");
  }

  /** Hive's locks are off, as they are by default. The runs also race to create the table. */
  @Test
  void eightIngestsThatEachAddAFieldAllSucceed() throws Exception {
    assertThat(sql("SET hive.support.concurrency").out()).contains("=false");
    List<Callable<Outcome>> runs = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Path input = directory.resolve(i + ".json");
      Files.writeString(input, "{\"n\": %d, \"f%<d\": \"v%<d\"}".formatted(i));
      runs.add(() -> onServer("ingest", input, "--table", "raced", "--partition", "ds=1"));
      expected.add(i + "\tNULL".repeat(i) + "\tv" + i + "\tNULL".repeat(7 - i));
    }

    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<Outcome> run : threads.invokeAll(runs)) {
      run.get().succeeded();
    }
    threads.shutdown();

    assertThat(sql("SELECT n, f0, f1, f2, f3, f4, f5, f6, f7 FROM raced").lines())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void ingestRefusesATableThatIsOnAnotherMachinesDisk() throws Exception {
    sql("CREATE TABLE far (url string) STORED AS TULIP").succeeded();
    Path table = metastore.warehouse().resolve("far");
    FileUtils.deleteDirectory(table.toFile());

    assertThat(onServer("ingest", example("monday"), "--table", "far").failure())
        .contains("table far", table.toString(), "not on this machine");
    assertThat(table).doesNotExist();
  }

  @Test
  void aFailedReadNamesItsFileAndDoesNotEmptyTheNextQuery() throws Exception {
    String history = "t v1 {1: s string}";
    byte[] file = TulipFiles.of(history, List.of("first"));
    sql("CREATE TABLE patchy STORED AS TULIP TBLPROPERTIES (%s)"
            .formatted(Table.properties(history)))
        .succeeded();
    Path added = metastore.warehouse().resolve("patchy/added");
    String query = "SET hive.fetch.task.conversion=none; SELECT s FROM patchy";

    Files.write(added, TulipFiles.damage(file, "first"));
    assertThat(sql(query).failure()).contains("patchy/added", "checksum");
    Files.write(added, file);
    assertThat(sql(query).lines()).containsExactly("first");
  }

  private static Path example(String day) {
    return ROOT.resolve("examples/ingest/" + day + ".jsonl");
  }

  private void apply(String schema) throws Exception {
    Path file = Files.writeString(directory.resolve("schema"), schema);
    tulip("schema", "apply", file, "--repo", "schemas").succeeded();
  }

  private Outcome sql(String script) throws Exception {
    return onServer("sql", "-e", script, "--format", "tsv");
  }

  private Outcome onServer(Object... arguments) throws Exception {
    return tulip(Stream.concat(Stream.of(arguments), Stream.of("--url", server.url())).toArray());
  }

  private Outcome tulip(Object... arguments) throws Exception {
    return Outcome.of(JavaProcess.of(Tulip.class, arguments), directory);
  }
}
