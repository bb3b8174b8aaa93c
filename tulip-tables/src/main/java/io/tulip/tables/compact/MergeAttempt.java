package io.tulip.tables.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Manifest;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a merge up to its commit. Another compaction or an overwrite may take its inputs or its
 * rows away at any time. That is no failure: the attempt is then lost, and its later steps do
 * nothing.
 */
final class MergeAttempt implements Closeable {
  final Merge merge;
  final OpenSwap open;

  private final Swap swap;
  private final Place pending;
  private final Draft rows;
  private @Nullable Manifest manifest;
  private boolean isLost;

  private interface Step {
    void run() throws IOException;
  }

  MergeAttempt(Merge merge) throws IOException {
    this.merge = merge;
    swap = new Swap(merge.group().bucket().newMergedName());
    open = new OpenSwap(merge.directory(), swap);
    pending = merge.directory().child(swap.pendingName());
    rows = Draft.leavingOthers(pending);
  }

  void write() throws IOException {
    unlessLost(() -> manifest = merge.writeTo(rows, swap.merged()));
  }

  void announce() throws IOException {
    unlessLost(
        () -> {
          try (Draft draft = Draft.leavingOthers(pending.sibling(swap.manifestName()))) {
            draft.restrictTo(merge.group().restriction());
            draft.out().write(requireNonNull(manifest).text().getBytes(UTF_8));
            draft.publish();
          }
          rows.publish();
        });
  }

  /** Call once every other swap in the directory is settled. */
  void commit() throws IOException {
    // An overwrite that began before the rows were visible has left them, but not the rest.
    isLost = isLost || merge.hasChangedInputs() || !pending.sibling(swap.manifestName()).exists();
    unlessLost(() -> pending.renameTo(swap.merged()));
  }

  @Override
  public void close() throws IOException {
    try {
      rows.close();
    } catch (IOException e) {
      // HDFS does not close a file that was deleted while it was open.
      if (!isLost) {
        throw e;
      }
    }
  }

  private void unlessLost(Step step) throws IOException {
    try {
      if (!isLost) {
        step.run();
      }
    } catch (IOException | TulipException e) {
      isLost = merge.hasChangedInputs() || (!rows.exists() && !pending.exists());
      if (!isLost) {
        throw e;
      }
    }
  }
}
