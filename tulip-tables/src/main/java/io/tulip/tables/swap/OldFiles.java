package io.tulip.tables.swap;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.Manifest;
import io.tulip.core.compact.Receipt;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.core.storage.StoreObject;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Deletes a swap's inputs, and never a file that an overwrite has put under one of their names. */
final class OldFiles {
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private OldFiles() {}

  /** Fails for a file that {@link #delete} could not tell from a later one. */
  static void requireDeletable(Place file) throws IOException {
    var unused = needingCondition(file);
  }

  static void delete(Swap swap, Manifest manifest, Place directory) throws IOException {
    for (Manifest.Replaced input : manifest.inputs()) {
      Place file = directory.child(input.stamp().name());
      Optional<StoreObject> object = needingCondition(file);
      // Before the stamp, so that a file which comes after that check has another.
      Optional<String> tag = object.isPresent() ? object.get().tag() : Optional.empty();
      FileStamp now = file.stamp().orElse(null);
      if (now == null || manifest.isAnotherFile(input, now, directory)) {
        continue;
      }
      if (directory.renamesAtomically()) {
        deleteAside(file, now, Drafts.newPlaceFor(directory.child(swap.pendingName())));
      } else if (object.isEmpty()) {
        file.delete();
      } else if (tag.isPresent()) {
        object.get().deleteIfTagged(tag.get());
      }
    }
  }

  /** Empty unless it is on an object store, and has a name that a writer may give again. */
  private static Optional<StoreObject> needingCondition(Place file) throws IOException {
    if (Receipt.isNeverReused(file.name()) || UUID.matcher(file.name()).find()) {
      return Optional.empty();
    }
    Optional<StoreObject> object = file.asObject();
    if (object.isPresent() && !object.get().canDeleteByTag()) {
      throw new TulipException(
              "this store has no conditional deletes, so Tulip cannot safely replace a file whose"
                  + " name an overwrite may use again")
          .withRemedy(
              "Use an S3 that has them, through the S3A of Hadoop 3.4.2 to 3.5, or rewrite the"
                  + " partition with INSERT OVERWRITE")
          .in(file.toString());
    }
    return object;
  }

  /** Nobody else can put a file under that name, so it is checked once more there. */
  private static void deleteAside(Place file, FileStamp input, Place aside) throws IOException {
    try {
      file.renameTo(aside.name());
    } catch (IOException e) {
      if (file.exists()) {
        throw e;
      }
    }
    if (aside.stamp().map(taken -> taken.named(input.name()).equals(input)).orElse(true)) {
      aside.delete();
    } else if (!aside.renameIfAbsent(input.name())) {
      aside.renameTo(Bucket.newNameAfter(input.name()));
    }
  }
}
