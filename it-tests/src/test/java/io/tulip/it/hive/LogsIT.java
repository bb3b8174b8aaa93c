package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.storage.Place;
import io.tulip.ingest.records.InputFile;
import io.tulip.tables.load.Ingestion;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs that grow and are rotated, and tables that change between runs, on a real Hive. */
class LogsIT {
  @RegisterExtension static final TestHive hive = new TestHive(Map.of());

  @TempDir Path logs;

  private Partitioning partitioning = new Partitioning(Map.of(), Map.of());
  private Ingestion.Mode mode = Ingestion.Mode.ONCE;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json |                | {"n":%d,"s":"x"}
          csv  | n,s            | %d,x
          log  | '#Fields: n s' | %d x
          """)
  void eachLineLoadsOnceThroughGrowthRotationAndCompression(
      String kind, String header, String format) throws IOException {
    String table = "grown_" + kind;
    String name = "app." + kind;
    String head = header == null ? "" : header + "\n";
    IntFunction<String> line = n -> format.formatted(n) + "\n";
    append(name, head + line.apply(1) + line.apply(22).substring(0, 1));
    assertThat(ingest(table))
        .anyMatch(
            said -> said.endsWith("its last line is not finished, and waits for a later run"));
    assertThat(numbers(table)).containsExactly("1");

    append(name, line.apply(22).substring(1) + line.apply(3));
    assertThat(ingest(table)).containsExactly("Added 2 rows to " + table);

    append(name, line.apply(4));
    Path rotated = Files.move(logs.resolve(name), logs.resolve(name + ".1"));
    append(name, head + line.apply(5));
    ingest(table);

    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(logs.resolve(name + ".1.gz")))) {
      Files.copy(rotated, out);
    }
    ingest(table);
    Files.delete(rotated);
    assertThat(ingest(table)).singleElement().asString().startsWith("Skipped");
    assertThat(numbers(table)).containsExactlyInAnyOrder("1", "22", "3", "4", "5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          whole  |   | SELECT * FROM whole
          fixed  | p | PARTITION (p = 'a') SELECT n, k FROM fixed
          routed | p | PARTITION (p) SELECT * FROM routed
          """)
  void aRowThatAnOverwriteHasErasedStaysErased(String table, String key, String source)
      throws IOException {
    partitioning = new Partitioning(Map.of(), key == null ? Map.of() : Map.of(key, "k"));
    append("app.json", "{\"n\":1,\"k\":\"a\"}\n{\"n\":2,\"k\":\"a\"}\n");
    ingest(table);
    hive.execute("INSERT OVERWRITE TABLE %s %s WHERE n != 1".formatted(table, source));

    assertThat(ingest(table)).singleElement().asString().startsWith("Skipped");
    assertThat(numbers(table)).containsExactly("2");
  }

  @Test
  void aDroppedOrTruncatedPartitionAloneIsLoadedAgain() throws IOException {
    partitioning = new Partitioning(Map.of(), Map.of("p", "n"));
    append("app.json", "{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n");
    ingest("dropped");
    hive.execute("ALTER TABLE dropped DROP PARTITION (p = '1')");
    hive.execute("TRUNCATE TABLE dropped PARTITION (p = '2')");
    append("app.json", "{\"n\":3}\n");

    ingest("dropped");
    ingest("dropped");

    assertThat(numbers("dropped")).containsExactlyInAnyOrder("1", "2", "3", "3");
  }

  /** As Spark's dynamic overwrite of an external table does. */
  @Test
  void theRecordOutlivesAnOverwriteThatReplacesThePartitionsDirectory() throws IOException {
    partitioning = new Partitioning(Map.of("p", "a"), Map.of());
    append("app.json", "{\"n\":1}\n");
    ingest("replaced");
    FileUtils.cleanDirectory(hive.table("replaced").directory().resolve("p=a").toFile());
    hive.execute("INSERT OVERWRITE TABLE replaced PARTITION (p = 'a') SELECT 9");

    ingest("replaced");

    assertThat(numbers("replaced")).containsExactly("9");
  }

  @Test
  void overwriteReplacesOnlyThePartitionsThatTheInputHasRowsFor() throws IOException {
    partitioning = new Partitioning(Map.of(), Map.of("p", "k"));
    append("app.json", "{\"n\":1,\"k\":\"a\"}\n{\"n\":2,\"k\":\"b\"}\n");
    ingest("backfilled");
    hive.execute("INSERT INTO backfilled PARTITION (p = 'a') SELECT 3, 'a'");
    Files.writeString(logs.resolve("app.json"), "{\"n\":4,\"k\":\"a\"}\n");
    mode = Ingestion.Mode.OVERWRITE;

    ingest("backfilled");
    assertThat(ingest("backfilled")).containsExactly("Replaced backfilled/p=a with 1 row");

    assertThat(numbers("backfilled")).containsExactlyInAnyOrder("2", "4");
    assertThat(hive.run("SELECT count(*) FROM backfilled")).containsExactly("2");
  }

  private void append(String name, String text) throws IOException {
    Files.writeString(
        logs.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private List<String> ingest(String table) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (Place file : Place.local(logs).list()) {
      files.add(InputFile.of(file));
    }
    return new Ingest(hive.connection(), partitioning, SchemaChoice.Policy.EVOLVE, null)
        .run(table, files, mode);
  }

  private static List<String> numbers(String table) {
    return hive.run("SELECT n FROM " + table);
  }
}
