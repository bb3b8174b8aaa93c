package io.tulip.it.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Hive 4.1 as a process that is a client of a metastore, and stays up between statements. */
public final class HiveSession implements AutoCloseable {
  private final HiveProcess hive;
  private final Writer statements;
  private final BufferedReader answers;

  public HiveSession(Path directory, ThriftMetastore metastore) throws IOException {
    hive = new HiveProcess(directory, HiveMain.class, metastore.uri(), metastore.warehouse());
    statements = hive.process.outputWriter(UTF_8);
    answers = hive.process.inputReader(UTF_8);
  }

  /** Each row as its values with bars between. */
  public List<String> run(String sql) {
    try {
      statements.append(sql.replace('\n', ' ')).append('\n').flush();
      List<String> rows = new ArrayList<>();
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.equals(HiveMain.END)) {
          return rows;
        }
        if (line.startsWith(HiveMain.END)) {
          throw new IllegalStateException("Hive refused " + sql + " " + line);
        }
        rows.add(line);
      }
      throw hive.failure("Hive ended during " + sql);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    hive.stop();
  }
}
