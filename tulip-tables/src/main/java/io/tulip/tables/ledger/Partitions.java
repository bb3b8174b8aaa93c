package io.tulip.tables.ledger;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import io.tulip.tables.catalog.CatalogPartition;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.swap.Receipts;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's partitions, each looked up once. A table without any counts as one. */
public final class Partitions {
  // Those of the metastore's columns.
  private static final int MAX_NAME_LENGTH = 767;
  private static final int MAX_VALUE_LENGTH = 256;

  private static final String MARKER = ".ingest-epoch";
  private static final String HAS_OLD_NAMES = "+0.1.0";
  private static final Pattern OLD_NAME =
      Pattern.compile("ingest-(\\p{XDigit}{32}(?:\\.\\d+)?)-\\d+\\.tulip");

  private final CatalogTable table;
  private final Place notes;
  private final Map<List<String>, CatalogPartition> known = new HashMap<>();
  private final Map<List<String>, Set<String>> oldFingerprints = new HashMap<>();

  Partitions(CatalogTable table, Place notes) {
    this.table = table;
    this.notes = notes;
  }

  public CatalogPartition get(List<String> values) throws IOException {
    CatalogPartition partition = known.get(values);
    if (partition == null) {
      partition = table.partition(values);
      known.put(values, partition);
    }
    return partition;
  }

  public Place directory(List<String> values) throws IOException {
    return get(values).directory();
  }

  /**
   * A random name that the partition keeps until it is dropped or truncated. It is in a hidden file
   * there, which compaction and Hive's overwrites leave alone. Empty if it has none.
   */
  public Optional<String> epoch(List<String> values) throws IOException {
    Place marker = directory(values).child(MARKER);
    Optional<String> epoch = marker.readText();
    if (epoch.isEmpty() && holdsFiles(values)) {
      // Some of Spark's overwrites delete the whole directory, but the catalog still has the same
      // partition.
      Optional<String> noted = noteOf(values).readText();
      if (noted.isPresent()) {
        Ledger.createIfAbsent(marker, noted.get());
        return marker.readText();
      }
    }
    return epoch;
  }

  /** Gives it one if it has none. */
  public String requireEpoch(List<String> values) throws IOException {
    while (true) {
      Optional<String> epoch = epoch(values);
      if (epoch.isPresent()) {
        return epoch.get();
      }
      String fresh =
          UUID.randomUUID() + (findOldFingerprints(values).isEmpty() ? "" : HAS_OLD_NAMES);
      Ledger.createIfAbsent(directory(values).child(MARKER), fresh);
    }
  }

  /** The inputs that release 0.1.0 loaded, which it recorded only in the names of their files. */
  public Set<String> oldFingerprints(List<String> values) throws IOException {
    Set<String> found = oldFingerprints.get(values);
    if (found == null) {
      found = requireEpoch(values).endsWith(HAS_OLD_NAMES) ? findOldFingerprints(values) : Set.of();
      oldFingerprints.put(values, found);
    }
    return found;
  }

  /** Fails for a new partition that the metastore is sure to refuse. */
  void requireShortEnough(List<String> values) throws IOException {
    String name = PartitionNames.of(table.partitionKeys(), values);
    if ((name.length() > MAX_NAME_LENGTH
            || values.stream().anyMatch(value -> value.length() > MAX_VALUE_LENGTH))
        && get(values).creationTime().isEmpty()) {
      throw new TulipException(
              "a partition's name cannot have more than %d characters, nor a value more than %d: %s"
                  .formatted(MAX_NAME_LENGTH, MAX_VALUE_LENGTH, name))
          .in("table " + table);
    }
  }

  /** Makes the catalog list the partitions, but for those that have been dropped since. */
  void register(Collection<List<String>> partitions) throws IOException {
    for (List<String> values : partitions) {
      if (directory(values).exists()) {
        get(values).register();
      }
    }
    table.completeRegistrations();
  }

  /** As above, and keeps a copy of each one's epoch outside its directory. */
  void registerWithEpochs(Collection<List<String>> partitions) throws IOException {
    Map<List<String>, String> epochs = new LinkedHashMap<>();
    for (List<String> values : partitions) {
      epoch(values).ifPresent(epoch -> epochs.put(values, epoch));
    }
    register(epochs.keySet());
    for (Map.Entry<List<String>, String> epoch : epochs.entrySet()) {
      Place note = epoch.getKey().isEmpty() ? null : noteOf(epoch.getKey());
      if (note != null && !note.readText().equals(Optional.of(epoch.getValue()))) {
        note.delete();
        Ledger.createIfAbsent(note, epoch.getValue());
      }
    }
  }

  private boolean holdsFiles(List<String> values) throws IOException {
    return directory(values).list().stream().anyMatch(file -> !file.isHidden());
  }

  private Place noteOf(List<String> values) throws IOException {
    return notes.child(
        Ledger.hash(
            Stream.concat(values.stream(), Stream.of(get(values).creationTime())).toList()));
  }

  private Set<String> findOldFingerprints(List<String> values) throws IOException {
    return Receipts.namesHeldIn(directory(values)).stream()
        .map(OLD_NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> name.group(1))
        .collect(Collectors.toSet());
  }
}
