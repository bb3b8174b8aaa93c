package io.tulip.tables.compact;

import io.tulip.core.TulipException;
import io.tulip.core.file.WriteOptions;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.tables.sort.SortOrder;
import io.tulip.tables.swap.Attempt;
import io.tulip.tables.swap.DirectoryTree;
import io.tulip.tables.swap.Replacement;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Merges files within each directory of a tree, and never across two, which may be partitions. */
public final class Compaction {
  private static final int ATTEMPTS = 3;
  private static final int MOST_NAMED = 5;

  private final Options options;

  private final Consumer<String> report;
  private final Swapper swapper;

  /**
   * How to compact.
   *
   * @param targetBytes the most to merge into one file; one of half this or more stays by itself
   * @param keepsBuckets whether files whose names give different buckets stay apart
   * @param order that of the rows in each file; a file in another order is written again
   * @param level of compression; a file at a lower one is written again. With 0, a merged file has
   *     the highest level of its inputs
   */
  public record Options(long targetBytes, boolean keepsBuckets, SortOrder order, int level) {
    public static final int USUAL_MEGABYTES = 256;

    /** From a command's options. */
    public static Options asked(int targetMegabytes, @Nullable Integer level, SortOrder order) {
      if (targetMegabytes < 1) {
        throw new TulipException("--target-size must be at least 1");
      }
      if (level != null && (level < 1 || level > WriteOptions.MAX_LEVEL)) {
        throw new TulipException("--level must be from 1 to " + WriteOptions.MAX_LEVEL);
      }
      return new Options(targetMegabytes * 1_000_000L, true, order, level == null ? 0 : level);
    }

    public Options(long targetBytes, boolean keepsBuckets) {
      this(targetBytes, keepsBuckets, SortOrder.NONE, 0);
    }

    public Options withBuckets(boolean keepsBuckets) {
      return new Options(targetBytes, keepsBuckets, order, level);
    }
  }

  private record Tree(String name, boolean isTable, List<Place> directories, SortViews views) {}

  public Compaction(Options options, Swapper swapper) {
    this.options = options;
    this.swapper = swapper;
    report = swapper.report();
  }

  /** For a table's own directories, which are sorted by the columns that it has. */
  void run(String table, View view, List<Place> directories) throws IOException {
    compact(new Tree(table, true, directories, new SortViews(view, options.order)));
  }

  /**
   * Merges nothing in a tree if any of its directories is refused, or has a fork or a file that
   * cannot be opened. Merges nothing at all if a tree cannot be sorted as asked.
   */
  public void run(Place... roots) throws IOException {
    List<Tree> trees = new ArrayList<>();
    for (Place root : roots) {
      List<Place> directories = DirectoryTree.under(root);
      try {
        trees.add(
            new Tree(
                root.toString(), false, directories, new SortViews(directories, options.order)));
      } catch (TulipException e) {
        throw e.in(root.toString());
      }
    }
    for (Tree tree : trees) {
      compact(tree);
    }
  }

  private void compact(Tree tree) throws IOException {
    Set<Place> unfinished = new LinkedHashSet<>(tree.directories);
    List<Place> busy = new ArrayList<>();
    List<DirectoryPlan> plans = new ArrayList<>();
    for (int attempt = 0; attempt < ATTEMPTS && !unfinished.isEmpty(); attempt++) {
      swapper.recover(unfinished);
      busy.clear();
      List<DirectoryPlan> ready = new ArrayList<>();
      for (Place directory : unfinished) {
        DirectoryPlan.of(directory, options, tree.views, tree.isTable)
            .ifPresentOrElse(ready::add, () -> busy.add(directory));
      }
      busy.addAll(carryOut(ready));
      plans.addAll(ready);
      unfinished = new LinkedHashSet<>(busy);
      unfinished.addAll(directoriesOf(ready, DirectoryPlan::needsAnotherPass));
    }
    reportOutcome(tree, plans, busy);
  }

  private void reportOutcome(Tree tree, List<DirectoryPlan> plans, List<Place> busy) {
    busy.forEach(
        directory ->
            report.accept(directory + ": other runs are changing its files; compact it later"));
    if (busy.isEmpty() && plans.stream().allMatch(plan -> plan.merges().isEmpty())) {
      report.accept(tree.name + ": nothing to merge");
    }
    if (plans.stream().anyMatch(DirectoryPlan::keepsBucketsApart)) {
      report.accept(
          tree.name
              + ": files whose names give different buckets were kept apart."
              + " If the table has no buckets, --unbucketed merges them too");
    }
    List<Place> partlySorted = directoriesOf(plans, DirectoryPlan::lacksSortField);
    if (!partlySorted.isEmpty()) {
      report.accept(
          "%s: some files lack a field to sort by, and are sorted only by those that they have"
              .formatted(
                  Amounts.some(partlySorted.stream().map(Place::toString).toList(), MOST_NAMED)));
    }
  }

  private static List<Place> directoriesOf(
      List<DirectoryPlan> plans, Predicate<DirectoryPlan> test) {
    return plans.stream().filter(test).map(DirectoryPlan::directory).distinct().toList();
  }

  /** Returns the directories in which a merge was lost. */
  private List<Place> carryOut(List<DirectoryPlan> plans) throws IOException {
    Map<Place, List<Attempt>> attempts = new LinkedHashMap<>();
    for (DirectoryPlan plan : plans) {
      plan.listing().deleteLeftOver(report);
      attempts.put(
          plan.directory(),
          plan.merges().stream()
              .map(merge -> new Attempt(plan.directory(), merge.replacement()))
              .toList());
    }
    swapper.carryOut("Merging", attempts.values().stream().flatMap(List::stream).toList());
    List<Place> lost = new ArrayList<>();
    for (Map.Entry<Place, List<Attempt>> directory : attempts.entrySet()) {
      Swapper.tidy(directory.getKey());
      List<Replacement> done =
          directory.getValue().stream().filter(Attempt::isDone).map(Attempt::replacement).toList();
      reportMerged(directory.getKey(), done);
      if (done.size() < directory.getValue().size()) {
        lost.add(directory.getKey());
      }
    }
    return lost;
  }

  private void reportMerged(Place directory, List<Replacement> merges) {
    if (!merges.isEmpty()) {
      int inputs = merges.stream().mapToInt(merge -> merge.inputs().size()).sum();
      String files = Amounts.count(inputs, "file") + " (" + Amounts.bytes(bytes(merges)) + ")";
      report.accept(
          inputs == merges.size()
              ? "%s: rewrote %s".formatted(directory, files)
              : "%s: merged %s into %d".formatted(directory, files, merges.size()));
    }
  }

  private static long bytes(List<Replacement> merges) {
    return merges.stream().mapToLong(Replacement::bytes).sum();
  }
}
