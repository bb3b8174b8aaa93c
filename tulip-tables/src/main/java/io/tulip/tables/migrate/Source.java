package io.tulip.tables.migrate;

import static java.util.stream.Collectors.joining;

import io.tulip.core.TulipException;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.hive.Description;
import io.tulip.tables.hive.HiveSession;
import io.tulip.tables.hive.Sql;
import io.tulip.tables.hive.TableLayout;
import io.tulip.tables.ledger.Ledger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The table that is copied, as it was defined at some moment. It is only ever read. */
record Source(TableName name, Description description, TableLayout layout, Place directory) {
  // Formats whose rows are all in the table's own files, so that the files show every change.
  private static final Pattern FORMATS =
      Pattern.compile(".*\\.(Text|AvroContainer|Orc|MapredParquet|SequenceFile|RCFile)InputFormat");

  // Any other property may change how the files are read, as skip.header.line.count does.
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "COLUMN_STATS_ACCURATE|num(Files.*|Rows|Partitions)|(total|rawData)Size|comment"
              + "|transient_lastDdlTime|last_modified_.*|(spark\\.sql\\.statistics|impala)\\..*");

  /**
   * The state of the files of the partitions that have one ID.
   *
   * @param fingerprint changes with any file's name, length or time, and with how they are read
   */
  record Snapshot(
      String id, List<String> values, String fingerprint, long bytes, boolean hasOwnDelimiters) {}

  /** Fails for what cannot be copied. */
  static Source load(HiveSession hive, TableName name) throws IOException {
    Description description = Description.of(hive, Sql.name(name));
    try {
      requireCopyable(description);
      return new Source(name, description, layoutOf(description), description.directory(name));
    } catch (TulipException e) {
      throw e.in("table " + name);
    }
  }

  private static TableLayout layoutOf(Description table) {
    try {
      return TableLayout.of(table);
    } catch (TulipException e) {
      throw e.withRemedy(
          "Copy the table with CREATE TABLE ... STORED AS TULIP AS SELECT, and cast that column or leave it out");
    }
  }

  private static void requireCopyable(Description table) {
    String remedy = "Copy its rows with CREATE TABLE ... STORED AS TULIP AS SELECT";
    if (table.value("Table Type:").endsWith("VIEW")) {
      throw new TulipException("it is a view").withRemedy("Migrate the tables that it reads");
    }
    if (table.hasTulipSerDe()) {
      throw new TulipException("it is a Tulip table already");
    }
    if (table.isTransactional()) {
      throw new TulipException("it is transactional, and the copy would not be").withRemedy(remedy);
    }
    String format = table.properties().getOrDefault("storage_handler", table.value("InputFormat:"));
    if (!FORMATS.matcher(format).matches()) {
      throw new TulipException(
              "it is read by %s, not from text, Avro, ORC or Parquet files".formatted(format))
          .withRemedy(remedy);
    }
  }

  /** Tells this table from a later one of the same name. */
  String identity() {
    return name + ", created " + description.creationTime();
  }

  /** Hive 4 calls most managed tables external, but goes on moving them when they are renamed. */
  boolean isExternal() {
    return description.isSet("EXTERNAL") && !description.isSet("TRANSLATED_TO_EXTERNAL");
  }

  List<Snapshot> snapshots(PartitionListing listing) throws IOException {
    Map<String, String> properties = new TreeMap<>(description.properties());
    properties.keySet().removeIf(BOOKKEEPING.asMatchPredicate());
    String reading =
        Ledger.hash(
            List.of(
                layout.parts()
                    + description.value("SerDe Library:")
                    + description.serDeRows()
                    + properties));
    List<Snapshot> snapshots = new ArrayList<>();
    for (List<Partition> same : listing.of(name, description.location()).values()) {
      List<String> facts = new ArrayList<>(List.of(reading));
      long bytes = 0;
      for (Partition partition : same) {
        facts.add(partition.settings());
        Place directory = partition.directory();
        // A partition's location may be a single file.
        for (Place file :
            directory.isRegularFile() ? List.of(directory) : Partition.filesIn(directory)) {
          Optional<FileStamp> stamp = file.stamp();
          facts.add(file + " " + stamp.map(FileStamp::line).orElse("gone"));
          bytes += stamp.map(FileStamp::length).orElse(0L);
        }
      }
      requireOneMeaning(same, listing.ids());
      Partition first = same.get(0);
      snapshots.add(
          new Snapshot(
              first.id(),
              listing.ids().valid(first.values()),
              Ledger.hash(facts),
              bytes,
              same.stream().anyMatch(Partition::hasOwnDelimiters)));
    }
    return snapshots;
  }

  /** Their rows show the same keys, but a condition tells NULL from the value that it shows as. */
  private void requireOneMeaning(List<Partition> same, PartitionIds ids) {
    Stream<List<Boolean>> nulls =
        same.stream()
            .map(
                partition ->
                    ids.valid(partition.values()).stream()
                        .map(PartitionNames.NULL::equals)
                        .toList());
    if (nulls.distinct().count() > 1) {
      throw new TulipException(
              "Hive shows the same keys for the rows of "
                  + same.stream()
                      .map(partition -> PartitionNames.of(ids.keys(), partition.values()))
                      .collect(joining(" and ")))
          .withRemedy("Move the rows of the default partition to another, and drop it")
          .in("table " + name);
    }
  }
}
