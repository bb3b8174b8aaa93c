package io.tulip.tables.compact;

import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.Place;
import io.tulip.tables.compact.OpenSwap.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** Takes many {@linkplain Swap swaps} through their steps together, so that they share pauses. */
record Swapper(Duration pause) {
  /** Returns the merges that were committed. The others were lost, and changed nothing. */
  List<Merge> carryOut(List<Merge> merges, LongConsumer progress) throws IOException {
    List<MergeAttempt> attempts = new ArrayList<>();
    Map<OpenSwap, Outcome> settled = new LinkedHashMap<>();
    try (Closeable unused = () -> end(attempts, settled)) {
      for (Merge merge : merges) {
        var attempt = new MergeAttempt(merge);
        attempts.add(attempt);
        attempt.write();
        progress.accept(merge.bytes());
      }
      for (MergeAttempt attempt : attempts) {
        attempt.announce();
      }
      sleep(pause);
      commit(attempts, settled);
    }
    return attempts.stream()
        .filter(attempt -> settled.get(attempt.open) == Outcome.FINISHED)
        .map(attempt -> attempt.merge)
        .toList();
  }

  /** Ends the swaps of other runs, after giving those that are alive the time to commit. */
  Map<OpenSwap, Outcome> recover(List<OpenSwap> swaps) throws IOException {
    Map<OpenSwap, Outcome> settled = new LinkedHashMap<>();
    if (!swaps.isEmpty()) {
      sleep(pause.multipliedBy(2));
    }
    for (OpenSwap swap : swaps) {
      settled.put(swap, swap.takeOver());
    }
    close(settled);
    return settled;
  }

  /**
   * Of two runs that both announce before they look, at least one sees the other. It undoes that
   * swap, or finishes it and so finds its own inputs gone.
   */
  private static void commit(List<MergeAttempt> attempts, Map<OpenSwap, Outcome> settled)
      throws IOException {
    Set<OpenSwap> own = attempts.stream().map(each -> each.open).collect(Collectors.toSet());
    Map<Place, List<MergeAttempt>> byDirectory =
        attempts.stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.merge.directory(), LinkedHashMap::new, Collectors.toList()));
    for (Map.Entry<Place, List<MergeAttempt>> directory : byDirectory.entrySet()) {
      boolean isClear = true;
      for (OpenSwap other : OpenSwap.allIn(directory.getKey())) {
        if (!own.contains(other)) {
          Outcome outcome = other.takeOver();
          settled.put(other, outcome);
          isClear &= outcome != Outcome.UNDECIDED;
        }
      }
      if (isClear) {
        for (MergeAttempt attempt : directory.getValue()) {
          attempt.commit();
        }
      }
    }
  }

  /** Runs after a failure too, which so leaves no swap open if the file system still works. */
  private void end(List<MergeAttempt> attempts, Map<OpenSwap, Outcome> settled) throws IOException {
    Set<Place> changed = new LinkedHashSet<>();
    for (MergeAttempt attempt : attempts) {
      attempt.close();
      Outcome outcome = attempt.open.settle();
      settled.put(attempt.open, outcome);
      if (outcome == Outcome.FINISHED) {
        changed.add(attempt.merge.directory());
      }
    }
    for (Place directory : changed) {
      // Whether their runs are killed or alive, these were made from files that have changed.
      new Drafts(directory).revoke(name -> Swap.owning(name).isPresent());
    }
    close(settled);
  }

  private void close(Map<OpenSwap, Outcome> settled) throws IOException {
    if (settled.containsValue(Outcome.FINISHED)) {
      sleep(pause);
    }
    for (Map.Entry<OpenSwap, Outcome> swap : settled.entrySet()) {
      if (swap.getValue() != Outcome.UNDECIDED) {
        swap.getKey().close();
      }
    }
  }

  private static void sleep(Duration time) throws InterruptedIOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted; run `tulip compact` again to finish");
    }
  }
}
