package io.tulip.tables.swap;

import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.WorkDirectory;
import io.tulip.tables.swap.OpenSwap.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Takes many {@linkplain Swap swaps} through their steps together, so that they share pauses. The
 * crew writes the new files, and the caller's thread does the rest.
 *
 * @param pause longer than any reader takes to list a directory
 */
public record Swapper(Duration pause, Crew crew, Progress progress, Consumer<String> report) {

  // The new files of a round need room beside the old ones until it ends. These are for each task
  // at a time.
  private static final long ROUND_BYTES = 1_000_000_000;
  private static final int ROUND_SWAPS = 250;

  /** With the usual pause, of a second. */
  public Swapper(Crew crew, Progress progress, Consumer<String> report) {
    this(Duration.ofSeconds(1), crew, progress, report);
  }

  /** Afterwards each attempt is done, or lost. */
  public void carryOut(String title, List<Attempt> attempts) throws IOException {
    for (Attempt attempt : attempts) {
      for (FileStamp input : attempt.replacement().inputs()) {
        OldFiles.requireDeletable(attempt.directory().child(input.name()));
      }
    }
    try (Progress.Step step = progress.start(title, bytesOf(attempts))) {
      for (List<Attempt> round :
          Bins.fill(
              attempts,
              attempt -> Math.max(attempt.replacement().bytes(), ROUND_BYTES / ROUND_SWAPS),
              ROUND_BYTES * crew.size())) {
        carryOut(round, step);
      }
    }
  }

  /**
   * The first step of a run. It ends the swaps of others, after giving those that are alive the
   * time to commit. It fails on a store where files cannot be replaced.
   */
  public void recover(Collection<Place> directories) throws IOException {
    List<OpenSwap> swaps = new ArrayList<>();
    for (Place directory : directories) {
      directory.requireClaims("replace files");
      swaps.addAll(OpenSwap.allIn(directory));
    }
    if (!swaps.isEmpty()) {
      sleep(pause.multipliedBy(2));
    }
    Map<OpenSwap, Outcome> settled = new LinkedHashMap<>();
    for (OpenSwap swap : swaps) {
      settled.put(swap, swap.takeOver());
    }
    close(settled);
    settled.entrySet().stream()
        .map(
            swap ->
                "%s: %s another run's merge"
                    .formatted(
                        swap.getKey().directory(),
                        swap.getValue() == Outcome.FINISHED ? "finished" : "undid"))
        .distinct()
        .forEach(report);
  }

  /** Deletes the receipts and drafts that nothing needs any more. */
  public static void tidy(Place directory) throws IOException {
    Receipts.sweep(directory);
    OpenSwap.sweepVerdicts(directory);
    new Drafts(directory).deleteAbandoned(name -> true);
  }

  private void carryOut(List<Attempt> attempts, LongConsumer step) throws IOException {
    Map<Place, List<Attempt>> byDirectory =
        attempts.stream()
            .collect(
                Collectors.groupingBy(Attempt::directory, LinkedHashMap::new, Collectors.toList()));
    Map<OpenSwap, Outcome> settled = new LinkedHashMap<>();
    try (Closeable unused = () -> end(byDirectory, settled)) {
      writeAndAnnounce(attempts, step);
      sleep(pause);
      for (Map.Entry<Place, List<Attempt>> directory : byDirectory.entrySet()) {
        commit(directory.getKey(), directory.getValue(), settled);
      }
    }
  }

  private void writeAndAnnounce(List<Attempt> attempts, LongConsumer step) throws IOException {
    try (WorkDirectory work = new WorkDirectory()) {
      boolean uploads = canWaitOnDisk(attempts, work);
      List<Crew.Job<Attempt.Written>> jobs = new ArrayList<>();
      for (Attempt attempt : attempts) {
        jobs.add(uploads ? attempt.writingIn(Place.local(work.make())) : attempt.writing());
      }
      List<Attempt.Written> written = crew.run(jobs, step);
      Parallel.map(
          uploads ? crew.size() : 1,
          IntStream.range(0, attempts.size()).boxed().toList(),
          i -> {
            attempts.get(i).announce(written.get(i));
            return i;
          });
    }
  }

  /** A draft on an object store has to be fetched to be checked, and copied to be announced. */
  private boolean canWaitOnDisk(List<Attempt> attempts, WorkDirectory work) throws IOException {
    for (Attempt attempt : attempts) {
      if (!attempt.directory().isOnObjectStore()) {
        return false;
      }
    }
    // The connector needs room too, for what it is uploading.
    return crew instanceof Crew.Threads
        && work.make().toFile().getUsableSpace() > 3 * bytesOf(attempts);
  }

  private static long bytesOf(List<Attempt> attempts) {
    return attempts.stream().mapToLong(attempt -> attempt.replacement().bytes()).sum();
  }

  /**
   * Of two runs that both announce before they look, at least one sees the other. It undoes that
   * swap, or finishes it and so finds its own inputs gone.
   */
  private static void commit(
      Place directory, List<Attempt> attempts, Map<OpenSwap, Outcome> settled) throws IOException {
    Set<OpenSwap> own = attempts.stream().map(each -> each.open).collect(Collectors.toSet());
    for (OpenSwap other : OpenSwap.allIn(directory)) {
      if (!own.contains(other)) {
        settled.put(other, other.takeOver());
      }
    }
    for (Attempt attempt : attempts) {
      attempt.commit();
    }
  }

  /** Runs after a failure too, which so leaves no swap open if the file system still works. */
  private void end(Map<Place, List<Attempt>> byDirectory, Map<OpenSwap, Outcome> settled)
      throws IOException {
    for (Map.Entry<Place, List<Attempt>> directory : byDirectory.entrySet()) {
      List<Attempt> attempts = directory.getValue();
      new Drafts(directory.getKey())
          .revoke(
              attempts.stream()
                      .map(each -> each.open.swap().pendingName())
                      .collect(Collectors.toSet())
                  ::contains);
      for (Attempt attempt : attempts) {
        settled.put(attempt.open, attempt.open.settle());
      }
    }
    close(settled);
  }

  private void close(Map<OpenSwap, Outcome> settled) throws IOException {
    Set<Place> changed = new LinkedHashSet<>();
    settled.forEach(
        (swap, outcome) -> {
          if (outcome == Outcome.FINISHED) {
            changed.add(swap.directory());
          }
        });
    for (Place directory : changed) {
      // Whether their runs are killed or alive, these were made from files that have changed.
      new Drafts(directory).revoke(name -> Swap.owning(name).isPresent());
    }
    if (!changed.isEmpty()) {
      sleep(pause);
    }
    for (OpenSwap swap : settled.keySet()) {
      swap.close();
    }
  }

  private static void sleep(Duration time) throws InterruptedIOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted; run the command again to finish");
    }
  }
}
