package io.tulip.it.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.cli.convert.Rejects;
import io.tulip.cli.ingest.Ingestion;
import io.tulip.cli.ingest.Partitioning;
import io.tulip.cli.ingest.SchemaChoice;
import io.tulip.cli.records.InputFile;
import io.tulip.cli.records.Inputs;
import io.tulip.cli.records.ReadOptions;
import io.tulip.cli.storage.Place;
import io.tulip.cli.table.TableName;
import io.tulip.cli.work.Progress;
import io.tulip.cli.work.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code tulip ingest} on a connection of the test's. */
record Ingest(
    Connection connection, Partitioning partitioning, SchemaChoice.Policy policy, Place rejects) {

  Ingest(TestHive hive) {
    this(hive.connection(), new Partitioning(Map.of(), Map.of()), SchemaChoice.Policy.EVOLVE, null);
  }

  /** Returns what the user is told. */
  List<String> run(String table, String fileName, String content) throws IOException, SQLException {
    byte[] bytes = content.getBytes(UTF_8);
    var file = new InputFile(fileName, bytes.length, () -> new ByteArrayInputStream(bytes));
    List<String> report = new ArrayList<>();
    try (Workers workers = new Workers(2)) {
      new Ingestion(
              TableName.of(table),
              partitioning,
              new SchemaChoice(policy, null),
              false,
              workers,
              Progress.HIDDEN,
              report::add)
          .run(
              new Inputs(List.of(file), ReadOptions.DEFAULTS, report::add),
              () -> new Rejects(rejects),
              connection);
    }
    return report;
  }
}
