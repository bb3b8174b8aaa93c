package io.tulip.it.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.storage.Place;
import io.tulip.core.testing.Seeds;
import io.tulip.hadoop.Locations;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import io.tulip.it.s3.FaultyLink.Fault;
import io.tulip.it.s3.S3Server;
import io.tulip.tables.load.Ingestion;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real S3 server, whose requests are throttled and dropped. */
@Tag("slow")
class S3LedgerIT extends LedgerContract {
  private static S3Server s3;
  private static String bucket;

  @BeforeAll
  static void start() throws Exception {
    s3 = S3Server.get();
    bucket = s3.newBucket();
  }

  @BeforeEach
  void spoilTheLink() {
    s3.link.spoilOneIn(50, Seeds.random());
  }

  @AfterEach
  void mendTheLink() {
    s3.link.reset();
  }

  @Override
  String newDirectory() {
    return bucket + "/" + UUID.randomUUID();
  }

  @Test
  void aCommitWhoseAnswerIsLostStillCountsOnce(@TempDir Path local) throws IOException {
    s3.link.reset();
    s3.link.policy =
        request ->
            request.matches("(?s)PUT \\S*/commits/0/1 .*") && s3.link.faults.get() == 0
                ? Fault.UNANSWERED
                : Fault.NONE;
    var table = new DirectoryCatalog(Locations.place(newDirectory()));

    assertThat(table.ingest(Files.writeString(local.resolve("app.json"), line(0))))
        .anyMatch(line -> line.startsWith("Added 1 row"));

    assertThat(s3.link.faults).hasValue(1);
    assertThat(table.rows()).hasToString("[{n=0}]");
  }

  @Test
  void aRunThatWasKilledAtAnyStepOrInsideARenameIsFinishedOnceEvenAfterACompaction(
      @TempDir Path local) throws IOException {
    s3.link.reset();
    Path first = Files.writeString(local.resolve("a.json"), line(0));
    Path second = Files.writeString(local.resolve("b.json"), line(1));
    int step = 0;
    for (boolean isKilled = true; isKilled; step++) {
      var table = new DirectoryCatalog(Locations.place(newDirectory()));
      table.ingest(first);
      isKilled =
          Steps.kill(
              seen -> table.ingest(seen, Ingestion.Mode.ONCE, second), table.directory, step);
      if (table.directory.child("_tulip").child("ingest").child("commits").child("0").has("2")) {
        copyWaitingFiles(table.directory);
      }
      NumberFiles.compact(table.directory);

      table.ingest(second);

      assertThat(table.rows())
          .as("step %d", step)
          .extracting(row -> row.get("n"))
          .containsExactlyInAnyOrder(0L, 1L);
    }
    assertThat(step).isGreaterThan(4);
  }

  @Test
  void anOverwriteThatWasKilledInsideARenameKeepsItsOwnFile(@TempDir Path local)
      throws IOException {
    s3.link.reset();
    Path log = Files.writeString(local.resolve("a.json"), line(0));
    Path next = Files.writeString(local.resolve("b.json"), line(1));
    DirectoryCatalog table;
    int step = 0;
    do {
      table = new DirectoryCatalog(Locations.place(newDirectory()));
      table.ingest(log);
      DirectoryCatalog killed = table;
      assertThat(
              Steps.kill(
                  seen -> killed.ingest(seen, Ingestion.Mode.OVERWRITE, next),
                  table.directory,
                  step++))
          .isTrue();
    } while (!table.directory.child("_tulip").child("ingest").child("commits").child("0").has("2"));
    List<Place> before = table.directory.list();
    copyWaitingFiles(table.directory);
    String own =
        table.directory.list().stream()
            .filter(file -> !before.contains(file))
            .findAny()
            .orElseThrow()
            .name();
    // Another run that carries out the same commit would delete the hidden twin meanwhile.
    s3.link.policy =
        request -> request.matches("(?s)DELETE \\S*/" + own + " .*") ? Fault.FORBIDDEN : Fault.NONE;

    table.ingest(next);

    assertThat(table.rows()).hasToString("[{n=1}]");
  }

  @Test
  void aServerThatIgnoresConditionsTakesNoLogOrCompactionButStillAnInsert(@TempDir Path local)
      throws Exception {
    s3.link.reset();
    var table = new DirectoryCatalog(Locations.place(s3.newBucket() + "/t"));
    s3.link.policy = request -> Fault.UNCONDITIONAL;

    assertThatThrownBy(() -> table.ingest(Files.writeString(local.resolve("app.json"), line(0))))
        .hasMessageContainingAll(table.directory.toString(), "no conditional writes");
    assertThat(table.rows()).isEmpty();

    assertThat(addRow(table.table(), 1, null)).isTrue();
    assertThat(table.rows()).hasToString("[{n=1}]");
    assertThatThrownBy(() -> NumberFiles.compact(table.directory))
        .hasMessageContaining("no conditional writes");
  }

  /** The first half of a rename. */
  private static void copyWaitingFiles(Place directory) throws IOException {
    for (Place file : directory.list()) {
      if (file.name().endsWith(".waiting")) {
        try (InputStream in = file.read();
            OutputStream out =
                file.sibling(file.name().substring(1).replace(".waiting", "")).create()) {
          in.transferTo(out);
        }
      }
    }
  }
}
