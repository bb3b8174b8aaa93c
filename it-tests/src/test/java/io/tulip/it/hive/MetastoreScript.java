package io.tulip.it.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Hive's own script that sets up a metastore's database. */
final class MetastoreScript {
  private MetastoreScript() {}

  static List<String> statements(String database) throws IOException {
    Path file =
        Path.of(System.getProperty("metastore.sql"), "hive-schema-4.0.0." + database + ".sql");
    return Arrays.stream(Files.readString(file).replaceAll("--.*", "").split(";"))
        .map(String::strip)
        .filter(statement -> !statement.isEmpty())
        .toList();
  }
}
