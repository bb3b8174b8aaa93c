package io.tulip.tables.swap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.io.Serializable;

/**
 * Takes a replacement up to its commit. Another run or an overwrite may take its inputs or its rows
 * away at any time. That is no failure: the attempt is then lost, and its later steps do nothing.
 */
public final class Attempt {
  final OpenSwap open;
  private final Place directory;
  private final Replacement replacement;
  private final Place pending;
  private Place drafts;
  private Written written = Written.LOST;
  private boolean isDone;

  /** The name of the hidden file that has the rows, and the text of its manifest. */
  record Written(String draft, String manifest) implements Serializable {
    static final Written LOST = new Written("", "");
  }

  private interface Step {
    void run() throws IOException;
  }

  public Attempt(Place directory, Replacement replacement) {
    this.directory = directory;
    this.replacement = replacement;
    open = new OpenSwap(directory, new Swap(replacement.name()));
    pending = directory.child(open.swap().pendingName());
    drafts = directory;
  }

  public Place directory() {
    return directory;
  }

  public Replacement replacement() {
    return replacement;
  }

  /** Whether the new file has taken the place of the old ones. If not, nothing has changed. */
  public boolean isDone() {
    return isDone;
  }

  Crew.Job<Written> writing() {
    // The task must not hold on to the attempt, which stays with whoever commits.
    Replacement sent = replacement;
    return new Crew.Job<>(directory, sent.bytes(), place -> write(sent, place, place));
  }

  /** For a task of this process. The rows wait in a local directory until they are announced. */
  Crew.Job<Written> writingIn(Place local) {
    drafts = local;
    return new Crew.Job<>(
        directory, replacement.bytes(), place -> write(replacement, place, local));
  }

  void announce(Written result) throws IOException {
    boolean isUpload = !drafts.equals(directory);
    // No erasure can revoke a local draft, so it may hold rows that are erased by now.
    written = isUpload && replacement.hasChangedInputs(directory) ? Written.LOST : result;
    unlessLost(
        () -> {
          try (Draft draft = Draft.leavingOthers(directory.child(open.swap().manifestName()))) {
            draft.restrictTo(replacement.access());
            draft.out().write(result.manifest.getBytes(UTF_8));
            draft.publish();
          }
          if (isUpload) {
            drafts.child(result.draft).moveTo(pending);
          } else {
            drafts.child(result.draft).renameTo(pending.name());
          }
        });
  }

  /** Call once every other swap in the directory is settled. */
  void commit() throws IOException {
    // An overwrite that began before the rows were visible has left them, but not the rest.
    if (replacement.hasChangedInputs(directory) || !directory.has(open.swap().manifestName())) {
      written = Written.LOST;
    }
    unlessLost(() -> isDone = open.commit());
  }

  private static Written write(Replacement replacement, Place directory, Place drafts)
      throws IOException {
    Draft rows = Draft.stored(drafts.child(new Swap(replacement.name()).pendingName()));
    try {
      String manifest = replacement.writeTo(rows, directory).text();
      return new Written(rows.complete().name(), manifest);
    } catch (IOException | RuntimeException e) {
      // On an object store a draft does not exist until it is whole, and so cannot be revoked
      // before.
      boolean isLost =
          replacement.hasChangedInputs(directory)
              || (!directory.isOnObjectStore() && !rows.exists());
      try {
        rows.close();
      } catch (IOException closing) {
        // HDFS does not close a file that was deleted while it was open.
        e.addSuppressed(closing);
      }
      if (!isLost) {
        throw e;
      }
      return Written.LOST;
    }
  }

  private void unlessLost(Step step) throws IOException {
    try {
      if (!written.equals(Written.LOST)) {
        step.run();
      }
    } catch (IOException | TulipException e) {
      if (!replacement.hasChangedInputs(directory)
          && (drafts.has(written.draft) || pending.exists())) {
        throw e;
      }
      written = Written.LOST;
    }
  }
}
