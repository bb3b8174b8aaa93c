package io.tulip.logger;

import static io.tulip.logger.LogDirectory.CODEC;
import static io.tulip.logger.LogDirectory.upTo;
import static io.tulip.logger.PageViews.V1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.logger.LogDirectory.Hit;
import io.tulip.logger.file.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each state in which a crash can leave a directory. */
class FileLoggerRecoveryTest {
  private final LogDirectory directory;

  FileLoggerRecoveryTest(@TempDir Path path) {
    directory = new LogDirectory(path);
  }

  @Test
  void aJournalThatIsCutAnywhereGivesTheRowsBeforeTheCut() throws IOException {
    int[] ends = crashAfter(3);
    Path journal = directory.hidden(".journal");
    Path pending = directory.hidden(".pending");
    byte[] whole = Files.readAllBytes(journal);
    byte[] header = Files.readAllBytes(pending);

    for (int cut = whole.length; cut >= 0; cut -= cut > ends[0] - 20 ? 1 : 19) {
      Files.write(journal, Arrays.copyOf(whole, cut));
      Files.write(pending, header);
      directory.open().close();

      int length = cut;
      int rows = (int) Arrays.stream(ends).filter(end -> end <= length).count();
      assertThat(directory.visibleStatuses()).as("cut at %d", cut).isEqualTo(upTo(rows));
      assertThat(directory.hidden()).isEmpty();
      for (Path file : directory.visible()) {
        Files.delete(file);
      }
    }
  }

  @Test
  void aDamagedJournalGivesItsOtherRowsAndIsKept() throws IOException {
    int[] ends = crashAfter(3);
    byte[] journal = Files.readAllBytes(directory.hidden(".journal"));
    journal[ends[1] - 2] ^= 1;
    Files.write(directory.hidden(".journal"), journal);

    directory.open().close();

    assertThat(directory.visibleStatuses()).containsExactly(0, 2);
    assertThat(directory.hidden(".damaged")).hasBinaryContent(journal);
  }

  @Test
  void aJournalThatOutlivedItsRenameGivesNothingThoughTheFileHasMovedOn() throws IOException {
    crashAfter(3);
    Path journal = directory.hidden(".journal");
    byte[] rows = Files.readAllBytes(journal);
    directory.open().close();
    Files.move(directory.visible().get(0), directory.path().resolve("compacted.tulip"));
    Files.write(journal, rows);

    directory.open().close();

    assertThat(directory.visibleStatuses()).isEqualTo(upTo(3));
    assertThat(directory.hidden()).isEmpty();
  }

  @Test
  void rowsComeBackUnderTheirOwnHistory() throws IOException {
    crashAfter(1);

    Codec<Row> other = Row.codec(History.parse("other v1 { 1: s string }"));
    new FileLogger<>(other, directory.path(), 1, Duration.ofHours(1)).close();

    MemoryFile file = new MemoryFile(Files.readAllBytes(directory.visible().get(0)));
    assertThat(file.open().header().orElseThrow().writer().history()).isEqualTo(V1);
  }

  @Test
  void aPendingFileOfTheFirstReleaseGivesItsWholeBlocksOnceItsLoggerMustBeGone()
      throws IOException {
    List<byte[]> rows = upTo(5).stream().map(i -> CODEC.encode(new Hit(i, "ann"))).toList();
    MemoryFile file = MemoryFile.write(View.of(V1), 2, rows);
    byte[] cut = Arrays.copyOf(file.bytes(), (int) file.open().blocks().get(2).end() - 1);
    leaveWithoutJournal(cut, Duration.ofHours(26));
    leaveWithoutJournal(new byte[0], Duration.ofHours(26));
    Path perhapsAlive = leaveWithoutJournal(cut, Duration.ofHours(24));

    directory.open().close();
    directory.open().close();

    assertThat(directory.visibleStatuses()).isEqualTo(upTo(4));
    assertThat(directory.hidden()).containsExactly(perhapsAlive);
    assertThat(perhapsAlive).hasBinaryContent(cut);
  }

  @Test
  void aFileThatCannotBeRecoveredIsKeptAndStopsNothing() throws IOException {
    byte[] junk = {1, 2, 3};
    Path unreadable = leaveWithoutJournal(junk, Duration.ofDays(2));
    crashAfter(2);

    directory.open().close();

    assertThat(directory.visibleStatuses()).isEqualTo(upTo(2));
    assertThat(unreadable).hasBinaryContent(junk);
  }

  /** Returns the journal's size after each row. */
  private int[] crashAfter(int rows) throws IOException {
    PendingFile file = PendingFile.create(directory.path(), V1);
    int[] ends = new int[rows];
    for (int i = 0; i < rows; i++) {
      file.write(CODEC.encode(new Hit(i, "ann")));
      file.flushJournal();
      ends[i] = (int) Files.size(directory.hidden(".journal"));
    }
    assertThat(file.abandon(new IOException("a crash"))).hasNoSuppressedExceptions();
    return ends;
  }

  private Path leaveWithoutJournal(byte[] bytes, Duration age) throws IOException {
    String name = ".20250301T100000.000-" + UUID.randomUUID() + ".tulip.pending";
    Path file = Files.write(directory.path().resolve(name), bytes);
    return Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(age)));
  }
}
