package io.tulip.it.hive;

import static java.util.stream.Collectors.joining;

import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Changes a table's properties and files. Adding a file takes far less time than an INSERT. */
record Table(TestHive hive, String name, Path directory) {
  /** A history as the content of TBLPROPERTIES. */
  static String properties(String history) {
    return PropertyForm.write(History.parse(history)).entrySet().stream()
        .map(piece -> "'%s' = '%s'".formatted(piece.getKey(), piece.getValue()))
        .collect(joining(", "));
  }

  Table publish(String history) {
    return alter("SET TBLPROPERTIES (" + properties(history) + ")");
  }

  /** Sets a property with nothing to check it or to follow it. */
  Table setUnguarded(String key, String value) {
    hive.run(
        "ALTER TABLE %s SET TBLPROPERTIES ('%s' = '%s')".formatted(name, key, value),
        TestHive.UNGUARDED);
    return this;
  }

  Table set(String key, Object value) {
    return alter("SET TBLPROPERTIES ('%s' = '%s')".formatted(key, value));
  }

  Table alter(String clause) {
    hive.execute("ALTER TABLE " + name + " " + clause);
    return this;
  }

  /** Adds a Tulip file with rows of the history's newest version to a partition. */
  Table add(String partition, String history, List<?>... rows) {
    return add(partition, TulipFiles.of(history, rows));
  }

  Table add(String partition, byte[] file) {
    try {
      Path parent = Files.createDirectories(directory.resolve("p=" + partition));
      Files.write(parent.resolve("added-" + files(partition).size()), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return alter("ADD IF NOT EXISTS PARTITION (p = '" + partition + "')");
  }

  /** A partition's data files. */
  List<Path> files(String partition) throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("p=" + partition))) {
      return files.filter(file -> !file.getFileName().toString().startsWith(".")).sorted().toList();
    }
  }
}
