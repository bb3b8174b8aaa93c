package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.Manifest;
import io.tulip.core.compact.Swap;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.History;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What may lie in a table's directories. */
class FilesIT {
  private static final History HISTORY =
      History.parse("t #00000002 v1 { 1: n int, 2: text string }");
  private static final String TOTALS = "SELECT count(*), sum(n) FROM ";

  @Test
  void subdirectoriesAreReadAndHiddenFilesAreNot() throws Exception {
    Path directory = Engines.createTable("nested", HISTORY, "");
    write(directory.resolve("a"), 1, 2);
    write(directory.resolve("HIVE_UNION_SUBDIR_1/b"), 2, 3);
    write(directory.resolve(".draft"), 3, 4);
    write(directory.resolve("_temporary/c"), 4, 5);
    Files.createFile(directory.resolve("empty"));

    assertThat(trino("SELECT n, \"$path\", \"$file_size\" FROM nested ORDER BY n"))
        .containsExactly(
            "1|file:%s/a|%d".formatted(directory, Files.size(directory.resolve("a"))),
            "2|file:%s/HIVE_UNION_SUBDIR_1/b|%d"
                .formatted(directory, Files.size(directory.resolve("HIVE_UNION_SUBDIR_1/b"))));

    Files.writeString(directory.resolve("c"), "PAR1 and so on");
    assertThat(refusal(TOTALS + "nested"))
        .contains(directory + "/c", "not a Tulip file: it looks like Parquet");
    assertThat(trino(TOTALS + "nested WHERE \"$path\" = 'file:%s/a'".formatted(directory)))
        .containsExactly("1|1");

    Engines.write(
        directory.resolve("c"),
        History.parse("other #00000003 v1 { 1: n int }"),
        10,
        Stream.of(Map.of("n", 1)));
    assertThat(refusal("SELECT count(*) FROM nested")).contains(directory + "/c", "other");
  }

  @Test
  void eachStepOfACompactionShowsEachRowOnce() throws Exception {
    Path directory = Engines.createTable("merging", HISTORY, "");
    List<Manifest.Replaced> inputs = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Place input =
          Place.local(write(directory.resolve("000000_0_copy_" + i), 10 * i, 10 * i + 10));
      inputs.add(new Manifest.Replaced(input.requireStamp(), Manifest.checksum(input)));
    }
    Swap swap = new Swap(Bucket.newNameAfter("000000_0"));
    Path pending = write(directory.resolve(swap.pendingName()), 0, 20);
    var manifest =
        new Manifest(
            Place.local(pending).requireStamp().named(swap.merged()), inputs, List.of(), "");
    Files.writeString(directory.resolve(swap.manifestName()), manifest.text());
    assertThat(trino(TOTALS + "merging")).containsExactly("20|190");

    Files.move(pending, directory.resolve(swap.merged()));
    assertThat(trino(TOTALS + "merging")).containsExactly("20|190");

    Files.delete(directory.resolve("000000_0_copy_0"));
    assertThat(trino(TOTALS + "merging")).containsExactly("20|190");

    // A later insert takes the name.
    write(directory.resolve("000000_0_copy_0"), 100, 101);
    assertThat(trino(TOTALS + "merging")).containsExactly("21|290");
  }

  @Test
  void damageFailsTheQueryUnlessTheTableSkipsIt() throws Exception {
    Path file = write(Engines.createTable("damaged", HISTORY, "").resolve("rows"), 0, 300);
    byte[] bytes = Files.readAllBytes(file);
    try (TulipFile open = TulipFile.open(Place.local(file))) {
      bytes[(int) open.blocks().get(1).end() - 5] ^= 1;
    }
    Files.write(file, bytes);
    assertThat(refusal("SELECT * FROM damaged")).contains(file.toString(), "checksum");

    hive("ALTER TABLE damaged SET TBLPROPERTIES ('tulip.on.corrupt' = 'skip')");
    assertThat(trino("SELECT n FROM damaged"))
        .hasSize(200)
        .containsExactlyElementsOf(hive("SELECT n FROM damaged"));
    assertThat(trino("SELECT count(*) FROM damaged")).containsExactly("200");
    assertThat(Engines.trinoLog()).contains("Skipping 100 corrupt row(s) of default.damaged");
  }

  @Test
  void aPartitionWithoutItsDirectoryFailsAsInTheHiveCatalog() throws Exception {
    Path directory = Engines.createTable("absent", HISTORY, "PARTITIONED BY (ds string)");
    hive("ALTER TABLE absent ADD PARTITION (ds='empty') PARTITION (ds='gone')");
    Files.delete(directory.resolve("ds=gone"));

    assertThat(trino("SELECT * FROM absent WHERE ds = 'empty'")).isEmpty();
    assertThat(refusal("SELECT count(*) FROM absent")).contains("ds=gone", "no such directory");
    trino("SET SESSION tulip.ignore_absent_partitions = true");
    try {
      assertThat(trino("TABLE absent")).isEmpty();
    } finally {
      trino("RESET SESSION tulip.ignore_absent_partitions");
    }
  }

  @Test
  void aTransactionalTableIsRefused() throws Exception {
    hive("CREATE TABLE acid (n int) STORED AS TULIP");
    hive("ALTER TABLE acid SET TBLPROPERTIES ('EXTERNAL'='FALSE')");
    // Hive itself would first ask for the metastore's tables of transactions.
    Engines.spark(
        "ALTER TABLE acid SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')");

    assertThat(refusal("TABLE acid")).contains("default.acid is transactional");
  }

  @Test
  void otherFormatsAreLeftToTheHiveCatalog() throws Exception {
    hive("CREATE DATABASE mixed");
    hive("CREATE TABLE mixed.plain (n int) STORED AS ORC");
    hive("CREATE TABLE mixed.moved (n int) PARTITIONED BY (ds string) STORED AS PARQUET");
    hive("INSERT INTO mixed.moved PARTITION (ds='old') VALUES (1)");
    hive("ALTER TABLE mixed.moved SET FILEFORMAT TULIP");
    hive("INSERT INTO mixed.moved PARTITION (ds='new') VALUES (2)");
    hive(
        "CREATE TABLE mixed.bare ROW FORMAT SERDE 'io.tulip.serde.TulipSerDe' STORED AS SEQUENCEFILE TBLPROPERTIES (%s)"
            .formatted(Engines.properties(HISTORY)));

    assertThat(trino("SHOW TABLES FROM mixed")).containsExactly("moved");
    assertThat(
            trino(
                "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'mixed'"))
        .containsExactly("moved|n", "moved|ds");
    assertThat(refusal("TABLE mixed.plain"))
        .contains("mixed.plain is not stored as Tulip", "Hive catalog");
    assertThat(refusal("TABLE mixed.bare")).contains("has bare rows");
    assertThat(refusal("TABLE mixed.moved"))
        .contains("Partition ds=old of mixed.moved", "Hive catalog");
    assertThat(
            trino(
                "SELECT n FROM mixed.moved WHERE ds = 'new' UNION ALL SELECT n FROM hive.mixed.moved WHERE ds = 'old'"))
        .containsExactlyInAnyOrder("1", "2");
    assertThat(trino("TABLE mixed.\"moved$partitions\"")).containsExactlyInAnyOrder("new", "old");
  }

  private static Path write(Path file, int from, int to) throws IOException {
    Engines.write(
        file,
        HISTORY,
        100,
        IntStream.range(from, to).mapToObj(n -> Map.of("n", n, "text", "row " + n)));
    return file;
  }
}
