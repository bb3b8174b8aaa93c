package io.tulip.tables.compact;

import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.ingest.work.Progress;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Merges files within each directory of a tree, and never across two, which may be partitions. */
public final class Compaction {
  private static final int ATTEMPTS = 3;

  // The merges of a round share their pauses, and need room beside their inputs until it ends.
  private static final long ROUND_BYTES = 1_000_000_000;
  private static final int ROUND_MERGES = 250;

  private final Options options;
  private final Progress progress;
  private final Consumer<String> report;
  private final Swapper swapper;

  /**
   * How to compact.
   *
   * @param targetBytes the most to merge into one file; one of half this or more is left alone
   * @param keepsBuckets whether files whose names give different buckets stay apart
   * @param pause longer than any reader takes to list a directory; see {@link Swap}
   */
  public record Options(long targetBytes, boolean keepsBuckets, Duration pause) {
    public Options(long targetBytes, boolean keepsBuckets) {
      this(targetBytes, keepsBuckets, Duration.ofSeconds(1));
    }
  }

  public Compaction(long targetBytes, Progress progress, Consumer<String> report) {
    this(new Options(targetBytes, true), progress, report);
  }

  public Compaction(Options options, Progress progress, Consumer<String> report) {
    this.options = options;
    this.progress = progress;
    this.report = report;
    swapper = new Swapper(options.pause);
  }

  /** Merges nothing if any directory is refused, or has a fork or a file that cannot be opened. */
  public void run(Place root) throws IOException {
    List<Place> unfinished = DirectoryTree.under(root);
    List<DirectoryPlan> plans = new ArrayList<>();
    for (int attempt = 0; attempt < ATTEMPTS && !unfinished.isEmpty(); attempt++) {
      recover(unfinished);
      List<Place> busy = new ArrayList<>();
      List<DirectoryPlan> ready = new ArrayList<>();
      for (Place directory : unfinished) {
        DirectoryPlan.of(directory, options).ifPresentOrElse(ready::add, () -> busy.add(directory));
      }
      busy.addAll(carryOut(ready));
      plans.addAll(ready);
      unfinished = busy;
    }
    unfinished.forEach(
        directory ->
            report.accept(directory + ": other runs are changing its files; compact it later"));
    if (unfinished.isEmpty() && plans.stream().allMatch(plan -> plan.merges().isEmpty())) {
      report.accept(root + ": nothing to merge");
    }
    if (plans.stream().anyMatch(DirectoryPlan::keepsBucketsApart)) {
      report.accept(
          root
              + ": files whose names give different buckets were kept apart."
              + " If the table has no buckets, --unbucketed merges them too");
    }
  }

  private void recover(List<Place> directories) throws IOException {
    List<OpenSwap> swaps = new ArrayList<>();
    for (Place directory : directories) {
      swaps.addAll(OpenSwap.allIn(directory));
    }
    swapper
        .recover(swaps)
        .forEach(
            (swap, outcome) -> {
              if (outcome != OpenSwap.Outcome.UNDECIDED) {
                String deed = outcome == OpenSwap.Outcome.FINISHED ? "finished" : "undid";
                report.accept(swap.directory() + ": " + deed + " another run's merge");
              }
            });
  }

  /** Returns the directories in which a merge was lost. */
  private List<Place> carryOut(List<DirectoryPlan> plans) throws IOException {
    for (DirectoryPlan plan : plans) {
      deleteLeftOver(plan);
    }
    List<Merge> merges = plans.stream().flatMap(plan -> plan.merges().stream()).toList();
    List<Merge> committed = new ArrayList<>();
    try (Progress.Step step = progress.start("Merging", bytes(merges))) {
      for (List<Merge> round :
          Bins.fill(
              merges, merge -> Math.max(merge.bytes(), ROUND_BYTES / ROUND_MERGES), ROUND_BYTES)) {
        committed.addAll(swapper.carryOut(round, step));
      }
    }
    Map<Place, List<Merge>> byDirectory =
        committed.stream().collect(Collectors.groupingBy(Merge::directory));
    List<Place> lost = new ArrayList<>();
    for (DirectoryPlan plan : plans) {
      Receipts.sweep(plan.directory());
      new Drafts(plan.directory()).deleteAbandoned(name -> true);
      List<Merge> done = byDirectory.getOrDefault(plan.directory(), List.of());
      reportMerged(plan.directory(), done);
      if (done.size() < plan.merges().size()) {
        lost.add(plan.directory());
      }
    }
    return lost;
  }

  private void deleteLeftOver(DirectoryPlan plan) throws IOException {
    for (Place file : plan.leftOver()) {
      file.delete();
    }
    if (!plan.leftOver().isEmpty()) {
      report.accept(
          "%s: deleted %s that an interrupted run had merged"
              .formatted(plan.directory(), Amounts.count(plan.leftOver().size(), "file")));
    }
  }

  private void reportMerged(Place directory, List<Merge> merges) {
    if (!merges.isEmpty()) {
      int inputs = merges.stream().mapToInt(merge -> merge.inputs().size()).sum();
      report.accept(
          "%s: merged %s (%s) into %d"
              .formatted(
                  directory,
                  Amounts.count(inputs, "file"),
                  Amounts.bytes(bytes(merges)),
                  merges.size()));
    }
  }

  private static long bytes(List<Merge> merges) {
    return merges.stream().mapToLong(Merge::bytes).sum();
  }
}
