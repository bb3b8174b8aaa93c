package io.tulip.tables.erase;

import io.tulip.core.TulipException;
import io.tulip.core.compact.LiveFiles;
import io.tulip.core.compact.Swap;
import io.tulip.core.schema.Field;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.catalog.WholeTable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the files in a table's directories that are not in the table, so that nothing is erased
 * from them, but that may hold the same values and may even join it later.
 */
final class OutsideFiles {
  private static final int MOST_NAMED = 5;
  // A logger that is alive ends or syncs its file much more often.
  private static final Duration IDLE = Duration.ofMinutes(1);
  private static final Pattern OF_LOGGER = Pattern.compile("(?s)\\.[^.].*\\.(pending|journal)");

  private final Consumer<String> report;
  private final Map<Kind, List<String>> found = new EnumMap<>(Kind.class);

  private enum Kind {
    ORIGINAL("the originals of damaged files (%s): delete them"),
    ABANDONED(
        "files that a writer has left unfinished (%s): let a logger recover its own, and delete the others"),
    UNLISTED(
        "directories that the metastore does not list (%s): add them with MSCK REPAIR TABLE, or delete them"),
    IN_PROGRESS("files that are still being written (%s)");

    private final String words;

    Kind(String words) {
      this.words = words;
    }
  }

  OutsideFiles(Consumer<String> report) {
    this.report = report;
  }

  void addHiddenIn(Place directory, Target target) throws IOException {
    long idleSince = System.currentTimeMillis() - IDLE.toMillis();
    for (Place file : directory.list()) {
      String name = file.name();
      if (file.isHidden() && name.endsWith(".damaged")) {
        add(Kind.ORIGINAL, file);
      } else if (file.isHidden() && name.endsWith(".waiting") && target.mayFindIn(file)) {
        add(Kind.ABANDONED, file);
      } else if (isUnfinished(name)) {
        file.stamp()
            .ifPresent(
                stamp ->
                    add(
                        stamp.modifiedMillis() < idleSince ? Kind.ABANDONED : Kind.IN_PROGRESS,
                        file));
      }
    }
  }

  /**
   * Looks in the directories that are named like partitions, but for those that were erased from.
   */
  void addUnlisted(WholeTable table, Erasure.Targets targets, Set<Place> erased)
      throws IOException {
    List<String> keys = table.partitionColumns().fields().stream().map(Field::key).toList();
    Map<Place, List<String>> level = Map.of(table.directory(), List.of());
    for (String key : keys) {
      level = below(level, key);
    }
    for (Map.Entry<Place, List<String>> partition : level.entrySet()) {
      Target target =
          erased.contains(partition.getKey())
              ? null
              : targets.in(partition.getValue()).orElse(null);
      if (target != null && mayFindUnder(partition.getKey(), target)) {
        add(Kind.UNLISTED, partition.getKey());
      }
    }
  }

  /**
   * Rows that are on their way into the table are like any that come later, and only get a word.
   */
  void requireNone(boolean isDryRun) {
    String all =
        found.entrySet().stream()
            .map(kind -> kind.getKey().words.formatted(Amounts.some(kind.getValue(), MOST_NAMED)))
            .collect(
                Collectors.joining(
                    "; and in ", "Outside the table, such values may still be in ", ""));
    if (!isDryRun && found.keySet().stream().anyMatch(kind -> kind != Kind.IN_PROGRESS)) {
      throw new TulipException("the table itself is done. " + all)
          .withRemedy("Then run this again");
    }
    if (!found.isEmpty()) {
      report.accept(all);
    }
  }

  /** The drafts of hidden files have no rows, and those of swaps are for the swapper to settle. */
  private static boolean isUnfinished(String name) {
    return OF_LOGGER.matcher(name).matches()
        || Drafts.targetOf(name)
            .filter(target -> !target.startsWith(".") && !Swap.hasMade(target))
            .isPresent();
  }

  private static Map<Place, List<String>> below(Map<Place, List<String>> level, String key)
      throws IOException {
    Map<Place, List<String>> next = new LinkedHashMap<>();
    for (Map.Entry<Place, List<String>> parent : level.entrySet()) {
      for (Place entry : parent.getKey().list()) {
        if (Field.key(entry.name()).startsWith(key + "=") && entry.isDirectory()) {
          next.put(
              entry,
              Stream.concat(
                      parent.getValue().stream(), PartitionNames.valuesOf(entry.name()).stream())
                  .toList());
        }
      }
    }
    return next;
  }

  private static boolean mayFindUnder(Place directory, Target target) throws IOException {
    for (Place file : LiveFiles.under(directory)) {
      if (target.mayFindIn(file)) {
        return true;
      }
    }
    return false;
  }

  private void add(Kind kind, Place place) {
    found.computeIfAbsent(kind, unused -> new ArrayList<>()).add(place.toString());
  }
}
