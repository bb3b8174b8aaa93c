package io.tulip.benchmarks.query;

import io.tulip.benchmarks.format.Entrant;
import io.tulip.benchmarks.report.Figure;
import io.tulip.benchmarks.report.Standings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/**
 * Where the tables of a race lie. Tulip's is written in every run, since its code is what changes.
 */
public final class TableFiles {
  /** Fills a table's location. */
  public interface Writing {
    void run() throws Exception;
  }

  private final File temporary;
  private final File peers;

  TableFiles(File temporary, File peers) {
    this.temporary = temporary;
    this.peers = peers;
  }

  public File location(String table) {
    return new File(table.equals(Entrant.BASELINE) ? temporary : peers, table);
  }

  public void writeUnlessKept(String table, Writing writing) throws Exception {
    writeUnlessKept(table, () -> {}, writing);
  }

  /**
   * Returns the seconds that the writing took, in this run or in an earlier one.
   *
   * @param declare always runs, and finds the location either whole or empty
   */
  public Figure writeUnlessKept(String table, Runnable declare, Writing writing) throws Exception {
    // Written last, so that a table whose run was interrupted is not taken for whole.
    Path note = Path.of(location(table) + ".seconds");
    if (Files.exists(note) && location(table).isDirectory()) {
      declare.run();
      return new Figure(Double.parseDouble(Files.readString(note)), 0, "kept");
    }
    System.err.println("Writing " + table);
    Files.deleteIfExists(note);
    FileUtil.fullyDelete(location(table));
    Files.createDirectories(location(table).toPath());
    declare.run();
    long start = System.nanoTime();
    writing.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    deleteChecksums(location(table));
    Files.writeString(note, Double.toString(seconds));
    return Figure.exactly(seconds);
  }

  public Standings sizes(String dataSet, List<String> tables) {
    Standings sizes = new Standings("Table size", "kB", tables);
    sizes.add(
        dataSet,
        tables.stream()
            .map(table -> Figure.exactly(FileUtil.getDU(location(table)) / 1e3))
            .toList());
    return sizes;
  }

  /** Tulip's reader skips Hadoop's .crc files, so no format may pay for them. */
  public static void deleteChecksums(File directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory.toPath())) {
      for (Path file : files.filter(path -> path.toString().endsWith(".crc")).toList()) {
        Files.delete(file);
      }
    }
  }
}
