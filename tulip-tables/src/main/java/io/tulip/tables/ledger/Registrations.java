package io.tulip.tables.ledger;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;

/**
 * Has the catalog list partitions once their files are there. It may refuse one for any reason, for
 * now or for good, and nothing tells which. So such a partition is noted, and each later run tries
 * it again. Only the runs that have rows in it fail.
 */
public final class Registrations {
  private final Partitions partitions;
  private final Place notes;
  private final Map<List<String>, Exception> refusals = new HashMap<>();

  Registrations(Partitions partitions, Place notes) {
    this.partitions = partitions;
    this.notes = notes;
  }

  void add(Commit commit) throws IOException {
    if (commit.logs().stream().allMatch(log -> log.partitions().isEmpty())) {
      noteOnFailure(commit.partitions(), () -> partitions.register(commit.partitions()));
    } else {
      addWithEpochs(commit.partitions());
    }
  }

  /** For those that hold the rows of a log. */
  public void addWithEpochs(Collection<List<String>> filled) throws IOException {
    noteOnFailure(filled, () -> partitions.registerWithEpochs(filled));
  }

  /** Those that have rows, and that the catalog does not list yet. */
  public List<List<String>> waiting() throws IOException {
    List<List<String>> waiting = new ArrayList<>();
    for (Place note : notes.list()) {
      Commit noted = note.isHidden() ? null : Commit.read(note);
      if (noted != null) {
        waiting.addAll(noted.partitions());
      }
    }
    return waiting;
  }

  /** Fails if the catalog has refused one of these. */
  public void requireDone(Collection<List<String>> filled) throws IOException {
    retry();
    for (List<String> values : filled) {
      Exception refusal = refusals.get(values);
      if (refusal != null) {
        throw new TulipException(
                "the metastore did not add the partition %s: %s"
                    .formatted(partitions.get(values), innermost(refusal).getMessage()),
                refusal)
            .withRemedy(
                "The rows are committed, so a second INSERT would double them. This partition's"
                    + " wait in its directory, and the table's next write tries again. To give them"
                    + " up, delete the directory, if the table still does not list it")
            .in(partitions.directory(values).toString());
      }
    }
  }

  /** One by one, so that a refusal holds up no other, and each only once in a run. */
  void retry() throws IOException {
    for (List<String> values : waiting()) {
      if (!refusals.containsKey(values) && register(values)) {
        partitions.registerWithEpochs(List.of(values));
        noteOf(values).delete();
      }
    }
  }

  private boolean register(List<String> values) {
    try {
      partitions.register(List.of(values));
      return true;
    } catch (Exception e) {
      refusals.put(values, e);
      return false;
    }
  }

  private void noteOnFailure(Collection<List<String>> filled, IORunnable registration)
      throws IOException {
    filled.forEach(refusals::remove);
    try {
      registration.run();
    } catch (Exception repeatedByRetry) {
      for (List<String> values : filled) {
        var noted = new Commit(List.of(), List.of(new Commit.Delivery(values, false, List.of())));
        Ledger.createIfAbsent(noteOf(values), noted.text());
      }
    }
  }

  private Place noteOf(List<String> values) {
    return notes.child(Ledger.hash(values));
  }

  private static Throwable innermost(Throwable failure) {
    return failure.getCause() == null ? failure : innermost(failure.getCause());
  }
}
