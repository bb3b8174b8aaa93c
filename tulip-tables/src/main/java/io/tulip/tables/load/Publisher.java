package io.tulip.tables.load;

import static java.util.Objects.requireNonNull;

import io.tulip.core.text.Amounts;
import io.tulip.ingest.records.InputScan;
import io.tulip.ingest.records.Prefix;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.ledger.Commit;
import io.tulip.tables.ledger.Ledger;
import io.tulip.tables.ledger.LoadedLog;
import io.tulip.tables.ledger.WaitingFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Commits the staged files of one run, together with the new states of its logs. */
final class Publisher {
  private static final int MOST_NAMED = 5;
  private static final int OLD_FINGERPRINT_DIGITS = 32;

  private final CatalogTable table;
  private final Ledger ledger;
  private final LoadPlan plan;
  private final Ingestion.Mode mode;
  private final Map<List<String>, List<Staging.StagedFile>> byPartition = new LinkedHashMap<>();
  private final Map<List<String>, String> epochs = new HashMap<>();
  private final List<LoadedLog> states = new ArrayList<>();
  private final Set<List<String>> skippedInto = new LinkedHashSet<>();
  private final List<String> skipped = new ArrayList<>();
  private final Map<String, Integer> slots = new HashMap<>();
  private final Map<String, Integer> oldCopies = new HashMap<>();

  Publisher(CatalogTable table, Ledger ledger, LoadPlan plan, Ingestion.Mode mode) {
    this.table = table;
    this.ledger = ledger;
    this.plan = plan;
    this.mode = mode;
  }

  void add(Load load, List<Staging.StagedFile> files) throws IOException {
    LoadedLog log = load.log();
    Map<List<String>, String> partitions =
        new LinkedHashMap<>(log == null ? Map.of() : log.partitions());
    partitions.keySet().removeAll(load.emptied());
    skippedInto.addAll(partitions.keySet());
    String oldFingerprint = null;
    boolean addsRows = false;
    for (Staging.StagedFile file : files) {
      if (!epochs.containsKey(file.partition())) {
        epochs.put(file.partition(), ledger.partitions().requireEpoch(file.partition()));
      }
      partitions.put(file.partition(), requireNonNull(epochs.get(file.partition())));
      Set<String> old =
          log == null && mode == Ingestion.Mode.ONCE
              ? ledger.partitions().oldFingerprints(file.partition())
              : Set.of();
      oldFingerprint =
          oldFingerprint != null || old.isEmpty() ? oldFingerprint : oldFingerprint(load);
      if (oldFingerprint != null && old.contains(oldFingerprint)) {
        skippedInto.add(file.partition());
      } else {
        byPartition.computeIfAbsent(file.partition(), unused -> new ArrayList<>()).add(file);
        addsRows = true;
      }
    }
    if (!addsRows && (load.parts().isEmpty() ? log != null : !files.isEmpty())) {
      skipped.add(load.file().name());
    }
    if (!load.parts().isEmpty()) {
      states.add(nextState(load, partitions));
    }
  }

  /** False, with nothing added, if another run has loaded some of the same inputs meanwhile. */
  boolean commit() throws IOException {
    if (!states.isEmpty()) {
      try (WaitingFiles waiting = ledger.newWaitingFiles()) {
        List<Commit.Delivery> deliveries = new ArrayList<>();
        for (Map.Entry<List<String>, List<Staging.StagedFile>> partition : byPartition.entrySet()) {
          List<WaitingFiles.Source> files = List.copyOf(partition.getValue());
          deliveries.add(waiting.plan(partition.getKey(), mode == Ingestion.Mode.OVERWRITE, files));
        }
        if (!waiting.commit(
            new Commit(states, deliveries),
            last -> plan.holdsAfter(last, table, ledger) && epochsHold())) {
          return false;
        }
      }
    }
    // Dropping an external table's partition leaves its files, and with them its rows.
    ledger.registrations().addWithEpochs(skippedInto);
    ledger.registrations().requireDone(skippedInto);
    return true;
  }

  /** What to tell the user. */
  List<String> report() throws IOException {
    List<String> lines = new ArrayList<>();
    if (!skipped.isEmpty()) {
      lines.add(
          "Skipped %s, which an earlier run has loaded into %s (--again adds the rows once more)"
              .formatted(Amounts.some(skipped, MOST_NAMED), table));
    }
    String sentence =
        mode == Ingestion.Mode.OVERWRITE ? "Replaced %2$s with %1$s" : "Added %s to %s";
    if (byPartition.size() > MOST_NAMED) {
      long rows = byPartition.values().stream().mapToLong(Publisher::rowsOf).sum();
      lines.add(
          String.format(
              sentence,
              Amounts.count(rows, "row"),
              Amounts.count(byPartition.size(), "partition") + " of " + table));
      return lines;
    }
    for (Map.Entry<List<String>, List<Staging.StagedFile>> partition : byPartition.entrySet()) {
      lines.add(
          String.format(
              sentence,
              Amounts.count(rowsOf(partition.getValue()), "row"),
              ledger.partitions().get(partition.getKey())));
    }
    return lines.isEmpty() ? List.of("Added no rows to " + table) : lines;
  }

  /**
   * In a partition that was dropped since its epoch was read, the rows would count as not loaded.
   */
  private boolean epochsHold() throws IOException {
    for (Map.Entry<List<String>, String> read : epochs.entrySet()) {
      if (!ledger.partitions().epoch(read.getKey()).equals(Optional.of(read.getValue()))) {
        return false;
      }
    }
    return true;
  }

  private LoadedLog nextState(Load load, Map<List<String>, String> partitions) {
    LoadedLog log = load.log();
    Prefix end = load.end();
    if (log != null) {
      String path = load.path().isEmpty() ? log.path() : load.path();
      return new LoadedLog(
          log.key(), log.slot(), log.state() + 1, end.length(), end.hash(), path, partitions);
    }
    Prefix anchor =
        load.anchors().stream()
            .filter(each -> each.length() <= end.length())
            .reduce((shorter, longer) -> longer)
            .orElseThrow();
    String key = plan.keyOf(anchor, table);
    int taken = (int) load.seen().stream().filter(other -> other.key().equals(key)).count();
    int slot = taken + slots.merge(key, 1, Integer::sum);
    return new LoadedLog(key, slot, 1, end.length(), end.hash(), load.path(), partitions);
  }

  /** As release 0.1.0 made it. It numbered equal inputs of one run. */
  private String oldFingerprint(Load load) throws IOException {
    String hash = InputScan.contentHash(load.file()).substring(0, OLD_FINGERPRINT_DIGITS);
    int copy = oldCopies.merge(hash, 1, Integer::sum);
    return copy == 1 ? hash : hash + "." + copy;
  }

  private static long rowsOf(List<Staging.StagedFile> files) {
    return files.stream().mapToLong(Staging.StagedFile::rows).sum();
  }
}
