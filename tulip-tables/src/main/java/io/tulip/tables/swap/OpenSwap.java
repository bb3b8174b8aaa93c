package io.tulip.tables.swap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.compact.Manifest;
import io.tulip.core.compact.Receipt;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * A swap that is not over. Any run may end any swap, whether its own run is alive or not, so there
 * is no lock to go stale.
 */
record OpenSwap(Place directory, Swap swap) {
  private static final String VERDICT = ".verdict";
  private static final byte[] COMMIT = "commit\n".getBytes(UTF_8);
  private static final byte[] UNDO = "undo\n".getBytes(UTF_8);

  /** What {@link #settle} came to. */
  enum Outcome {
    FINISHED,
    UNDONE
  }

  static List<OpenSwap> allIn(Place directory) throws IOException {
    return directory.list().stream()
        .flatMap(file -> Swap.owning(file.name()).stream())
        .distinct()
        .map(swap -> new OpenSwap(directory, swap))
        .toList();
  }

  /** Gives the pending rows their name. Returns false if the swap was undone first. */
  boolean commit() throws IOException {
    if (directory.renamesAtomically()) {
      directory.child(swap.pendingName()).renameTo(swap.merged());
      return true;
    }
    return Draft.claim(verdict(), COMMIT) && copyPending();
  }

  /** Settles another run's swap. */
  Outcome takeOver() throws IOException {
    // In the order in which the rows take these names, so that they cannot slip through.
    new Drafts(directory).revoke(swap.pendingName()::equals);
    Outcome outcome = settle();
    new Drafts(directory).revoke(Receipt.nameFor(swap.merged())::equals);
    return outcome;
  }

  /**
   * Deletes the inputs if the swap is committed, and otherwise sees that it never will be. Its
   * drafts must have been revoked.
   */
  Outcome settle() throws IOException {
    // Deleting the source does not stop a copy, so there whoever writes the verdict first decides.
    if (!directory.renamesAtomically()
        && !swap.isCommitted(directory)
        && !Draft.claim(verdict(), UNDO)) {
      copyPending();
    }

    directory.child(swap.pendingName()).delete();
    if (!swap.isCommitted(directory)) {
      return Outcome.UNDONE;
    }
    Manifest manifest = Manifest.of(swap, directory).orElse(null);
    if (manifest != null) {
      write(manifest.receipt());
      OldFiles.delete(swap, manifest, directory);
    }
    return Outcome.FINISHED;
  }

  /** The last step, a pause after {@link #settle}. */
  void close() throws IOException {
    // One that undoes stays, since the swap's own run may yet come to commit it.
    if (!directory.renamesAtomically() && swap.isCommitted(directory)) {
      verdict().delete();
    }
    directory.child(swap.manifestName()).delete();
  }

  /** Deletes those that are a day old. */
  static void sweepVerdicts(Place directory) throws IOException {
    long limit = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
    for (Place file : directory.list()) {
      if (file.name().endsWith(VERDICT)
          && file.isHidden()
          && file.stamp().map(FileStamp::modifiedMillis).orElse(limit) < limit) {
        file.delete();
      }
    }
  }

  private Place verdict() {
    return directory.child("." + swap.merged() + VERDICT);
  }

  /** Several runs may do this at once. Returns whether the rows have their name. */
  private boolean copyPending() throws IOException {
    Place pending = directory.child(swap.pendingName());
    try {
      var unused = pending.renameIfAbsent(swap.merged());
    } catch (IOException e) {
      if (pending.exists()) {
        throw e;
      }
    }
    // The copy has outlasted an overwrite, or another run's copy and that file's replacement.
    if (!directory.has(swap.manifestName()) && !directory.has(Receipt.nameFor(swap.merged()))) {
      directory.child(swap.merged()).delete();
    }
    return swap.isCommitted(directory);
  }

  private void write(Receipt receipt) throws IOException {
    Place file = directory.child(Receipt.nameFor(swap.merged()));
    try (Draft draft = Draft.leavingOthers(file)) {
      draft.restrictTo(null);
      draft.out().write(receipt.text().getBytes(UTF_8));
      draft.publishIfAbsent();
    } catch (IOException e) {
      // Another run that finishes the swap revokes this draft, and may then replace the file too.
      if (!file.exists() && swap.isCommitted(directory)) {
        throw e;
      }
    }
  }
}
