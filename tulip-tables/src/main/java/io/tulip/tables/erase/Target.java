package io.tulip.tables.erase;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Bucket;
import io.tulip.core.file.FileEraser;
import io.tulip.core.file.Filter;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Access;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.tables.job.ViewText;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Replacement;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * What to erase from each file of a partition.
 *
 * @param purges whether the values of dropped fields go too
 */
record Target(ViewText columns, Filter rows, boolean purges) implements Serializable {
  /** What a file was found to hold. */
  record Finding(FileStamp stamp, Access access, FileEraser.Count count) implements Serializable {
    /** Of a file that another run has replaced since it was listed. */
    static final Finding GONE =
        new Finding(new FileStamp(0, 0, ""), new Access("", "", ""), FileEraser.Count.ZERO);
  }

  Crew.Job<Finding> search(Place directory, String name) {
    return new Crew.Job<>(directory, 0, place -> search(place.child(name)));
  }

  Replacement replacementOf(Finding file) {
    FileEraser.Count count = file.count;
    return new Replacement(
        List.of(file.stamp),
        Bucket.newNameAfter(file.stamp.name()),
        file.access,
        (inputs, output, stripes) -> rewrite(inputs.get(0), count, output, stripes));
  }

  private boolean rewrite(Place file, FileEraser.Count before, Draft output, boolean stripes)
      throws IOException {
    try (TulipFile old = TulipFile.open(file)) {
      eraserOf(old).writeTo(output.out(), stripes);
    }
    try (TulipFile written = TulipFile.open(output.complete())) {
      FileEraser eraser = eraserOf(written);
      eraser.verify();
      return eraser.count().equals(before.afterwards());
    }
  }

  /** Of a file that is not in the table, and may be of any kind. */
  boolean mayFindIn(Place file) throws IOException {
    try {
      return !search(file).count.erasesNothing();
    } catch (TulipException unreadable) {
      return true;
    }
  }

  /** The stamp is taken first, so that a swap notices if the file is replaced from then on. */
  private Finding search(Place file) throws IOException {
    Optional<FileStamp> stamp = file.stamp();
    if (stamp.isEmpty()) {
      return Finding.GONE;
    }
    try (TulipFile open = TulipFile.open(file)) {
      return new Finding(stamp.get(), file.access(), eraserOf(open).count());
    } catch (IOException | TulipException e) {
      if (file.stamp().equals(stamp)) {
        throw e;
      }
      return Finding.GONE;
    }
  }

  private FileEraser eraserOf(TulipFile file) {
    View view = columns.parse();
    if (purges && file.header().isPresent()) {
      Purge.requireUpToDate(view, file.header().get().writer(), file.name());
    }
    return new FileEraser(file, view, rows, purges);
  }
}
