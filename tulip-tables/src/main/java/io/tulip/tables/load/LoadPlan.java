package io.tulip.tables.load;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.records.Decompression;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.InputScan;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.Prefix;
import io.tulip.ingest.records.ReadOptions;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.ledger.Ledger;
import io.tulip.tables.ledger.LoadedLog;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches a run's inputs with the logs that the table has loaded, so that each line is loaded once.
 *
 * <p>An input is such a log if it begins with all the bytes that were loaded of it, whatever it is
 * called now, and compressed or not. But a log is in only one place. So an input is another log,
 * which merely begins alike, if the log has turned up in another input of the run, or if this input
 * is longer and the log is still at its old path.
 */
final class LoadPlan {
  private static final Duration COPYING = Duration.ofMinutes(1);

  private final ReadOptions options;
  private final List<String> scope;
  private final boolean reloads;
  private final Consumer<String> notes;
  private final List<Load> loads = new ArrayList<>();
  private final Map<LoadedLog, InputFile> holders = new HashMap<>();
  private final Set<List<String>> contents = new HashSet<>();
  private final IdentityHashMap<InputFile, Set<List<String>>> onlyInto = new IdentityHashMap<>();
  private final Map<String, Load> knownByName = new HashMap<>();
  // As of the last commit.
  private final Map<String, List<LoadedLog>> logsByKey = new HashMap<>();
  private long lastCommit;

  /**
   * @param scope what the run says of all its rows; the same input under another is other rows
   * @param reloads whether to load all of an input, even if the table has some of it
   */
  LoadPlan(
      Inputs inputs,
      List<String> scope,
      boolean reloads,
      @Nullable CatalogTable table,
      @Nullable Ledger ledger)
      throws IOException {
    options = inputs.options();
    notes = inputs.notes();
    this.scope = scope;
    this.reloads = reloads;
    lastCommit = ledger == null ? 0 : ledger.catchUp();
    for (InputFile file : inputs.files()) {
      try (InputScan scan = new InputScan(file, options)) {
        List<Prefix> anchors = scan.anchors();
        List<LoadedLog> seen =
            table == null || ledger == null ? List.of() : logsUnder(anchors, table, ledger);
        add(
            file,
            anchors,
            seen,
            scan.finish(seen.stream().map(LoadedLog::length).toList()),
            ledger);
      }
    }
  }

  List<Load> loads() {
    return loads;
  }

  List<InputFile> parts() {
    return loads.stream().flatMap(load -> load.parts().stream()).toList();
  }

  boolean wants(InputFile part, List<String> partition) {
    Set<List<String>> only = onlyInto.get(part);
    return only == null || only.contains(partition);
  }

  /** What a log that begins so is filed under. */
  String keyOf(Prefix anchor, CatalogTable table) {
    String lineage = Integer.toHexString(table.view().history().lineage().orElse(0));
    return Ledger.hash(Stream.concat(Stream.of(anchor.hash(), lineage), scope.stream()).toList());
  }

  /** Whether the commits up to this one have left these inputs' logs as they were. */
  boolean holdsAfter(long commit, CatalogTable table, Ledger ledger) throws IOException {
    logsByKey.clear();
    for (Load load : commit == lastCommit ? List.<Load>of() : loads) {
      if (!load.parts().isEmpty()) {
        // Another run may have seen more of the log, and filed it under more of its lines.
        try (InputScan now = new InputScan(load.file(), options)) {
          List<Prefix> anchors = now.anchors();
          if (!anchors.containsAll(load.anchors())
              || !logsUnder(anchors, table, ledger).equals(load.seen())) {
            return false;
          }
        }
      }
    }
    lastCommit = commit;
    return true;
  }

  private List<LoadedLog> logsUnder(List<Prefix> anchors, CatalogTable table, Ledger ledger)
      throws IOException {
    List<LoadedLog> logs = new ArrayList<>();
    for (Prefix anchor : anchors) {
      String key = keyOf(anchor, table);
      List<LoadedLog> filed = logsByKey.get(key);
      if (filed == null) {
        filed = ledger.logsUnder(key);
        logsByKey.put(key, filed);
      }
      logs.addAll(filed);
    }
    return logs;
  }

  private void add(
      InputFile file,
      List<Prefix> anchors,
      List<LoadedLog> seen,
      InputScan.Result text,
      @Nullable Ledger ledger)
      throws IOException {
    // While a log is being compressed, it is there twice.
    if (file.modified() != null
        && !contents.add(List.of(Decompression.plainName(Load.pathOf(file)), text.all().hash()))) {
      return;
    }
    LoadedLog log = null;
    for (LoadedLog candidate : candidates(file, seen, text)) {
      InputFile holder = holders.get(candidate);
      if (holder != null && !holds(holder, candidate.length(), candidate.hash())) {
        // It was renamed during this scan, and has been seen under its old name.
        return;
      }
      if (holder == null && !isStillElsewhere(candidate, file, text)) {
        log = candidate;
        holders.put(log, file);
        break;
      }
    }
    if (log == null && mayBeCopying(file, text.all())) {
      notes.accept(
          file.name()
              + ": this looks like a copy that is being made to rotate a log, and waits for a later run");
      return;
    }
    Prefix loaded = log == null ? null : requireNonNull(text.asked().get(log.length()));
    Prefix end = log == null ? text.complete() : text.wholeLines();
    end = loaded != null && loaded.length() > end.length() ? loaded : end;
    if (end.length() < text.all().length()) {
      notes.accept(file.name() + ": its last line is not finished, and waits for a later run");
    }
    if (loaded != null && loaded.cutsLine() && !reloads && end.length() > loaded.length()) {
      notes.accept(
          file.name()
              + ": an earlier run took a half-written last line for a whole one. That line is now loaded in full, so look for a cut copy of it in the table");
    }
    Set<List<String>> emptied = log == null ? Set.of() : emptiedAmong(log, requireNonNull(ledger));
    long from = loaded == null || reloads ? 0 : loaded.length();
    InputFile earlier =
        loaded == null || reloads || emptied.isEmpty() ? null : file.part(0, loaded);
    if (earlier != null) {
      onlyInto.put(earlier, emptied);
    }
    Load load =
        new Load(
            file,
            anchors,
            seen,
            log,
            end,
            emptied,
            earlier,
            from < end.length() ? file.part(from, end) : null);
    loads.add(load);
    if (log != null) {
      knownByName.put(file.name(), load);
    }
  }

  /** The logs that an input begins with: the longest first, then the one that was at its path. */
  private static List<LoadedLog> candidates(
      InputFile file, List<LoadedLog> seen, InputScan.Result text) {
    return seen.stream()
        .filter(log -> begins(text, log.length(), log.hash()))
        // Nothing shows that a stream goes on from another.
        .filter(
            log ->
                log.length() == text.all().length()
                    || (file.modified() != null && !log.path().isEmpty()))
        .sorted(
            Comparator.comparingLong((LoadedLog log) -> -log.length())
                .thenComparing(log -> !log.path().equals(Load.pathOf(file))))
        .toList();
  }

  /** Between the copy and the truncation of logrotate's copytruncate, both files have the lines. */
  private boolean mayBeCopying(InputFile file, Prefix all) throws IOException {
    Instant modified = file.modified();
    if (modified == null || modified.plus(COPYING).isBefore(Instant.now()) || all.length() == 0) {
      return false;
    }
    Load original = null;
    for (int length = 1; length < file.name().length(); length++) {
      original = knownByName.getOrDefault(file.name().substring(0, length), original);
    }
    if (original == null) {
      return false;
    }
    // Then it is rather the log itself, renamed, and the new one begins alike.
    boolean isAllThatWasLoaded =
        all.length() == requireNonNull(original.log()).length()
            && all.length() < original.end().length();
    return !isAllThatWasLoaded && holds(original.file(), all.length(), all.hash());
  }

  private boolean isStillElsewhere(LoadedLog log, InputFile file, InputScan.Result text)
      throws IOException {
    if (log.length() == text.all().length()
        || Decompression.plainName(log.path()).equals(Decompression.plainName(Load.pathOf(file)))) {
      return false;
    }
    Place old = Locations.place(log.path());
    return old.isRegularFile()
        && !Locations.areSameFile(log.path(), file.name())
        && holds(InputFile.of(old), log.length(), log.hash());
  }

  private boolean holds(InputFile file, long length, String hash) throws IOException {
    try (InputScan scan = new InputScan(file, options)) {
      return begins(scan.finish(List.of(length)), length, hash);
    } catch (FileNotFoundException | TulipException goneOrReplaced) {
      return false;
    }
  }

  private static boolean begins(InputScan.Result text, long length, String hash) {
    Prefix prefix = text.asked().get(length);
    return prefix != null && prefix.hash().equals(hash);
  }

  private static Set<List<String>> emptiedAmong(LoadedLog log, Ledger ledger) throws IOException {
    Set<List<String>> emptied = new HashSet<>();
    for (Map.Entry<List<String>, String> partition : log.partitions().entrySet()) {
      if (!ledger
          .partitions()
          .epoch(partition.getKey())
          .equals(Optional.of(partition.getValue()))) {
        emptied.add(partition.getKey());
      }
    }
    return emptied;
  }
}
