package io.tulip.core.compact;

import io.tulip.core.TulipException;
import io.tulip.core.storage.ReadablePlace;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The replacement of some files by one merged file. No file system does that in one step, so:
 *
 * <ol>
 *   <li>The {@link Manifest} appears, and then the merged rows under their pending name.
 *   <li>After a pause, one rename gives the rows their real name. That is the commit. Until then
 *       anyone can undo the swap by deleting the pending file, as an overwrite does.
 *   <li>The inputs are deleted. Anyone can finish this.
 *   <li>After another pause, the manifest is deleted.
 * </ol>
 *
 * <p>A listing is not one step either, but any that is quicker than a pause and overlaps steps 2 or
 * 3 has the manifest. {@link LiveFiles} corrects such a listing. A reader that lists for itself
 * opens the manifest like any file, and meets {@link #requireUncommitted}. Both files are visible,
 * so that every listing and every copy has them.
 *
 * @param merged the merged file's name
 */
public record Swap(String merged) {
  private static final String MANIFEST = "manifest-";
  private static final String PENDING = "pending-";
  private static final Pattern PART =
      Pattern.compile("(?:" + MANIFEST + "|" + PENDING + ")(" + Bucket.MERGED_NAME + ")");

  /** The swap whose manifest or pending file has this name. */
  public static Optional<Swap> owning(String name) {
    Matcher part = PART.matcher(name);
    return part.matches() ? Optional.of(new Swap(part.group(1))) : Optional.empty();
  }

  /** Whether a compaction has made the file of this name, from older ones. */
  public static boolean hasMade(String name) {
    return owning(name).isPresent() || name.matches(Bucket.MERGED_NAME);
  }

  public String manifestName() {
    return MANIFEST + merged;
  }

  public String pendingName() {
    return PENDING + merged;
  }

  public boolean isCommitted(ReadablePlace directory) throws IOException {
    return directory.has(merged);
  }

  /**
   * For a reader that has listed one of the swap's two files. Before the commit its listing has all
   * the inputs and not the merged file, so it is right if those two count as empty.
   */
  public void requireUncommitted(ReadablePlace directory) throws IOException {
    if (isCommitted(directory)) {
      throw new TulipException("this directory was listed while `tulip compact` replaced its files")
          .withRemedy(
              "Read it again. If the compaction was killed, first run `tulip compact` on it")
          .in(directory.child(manifestName()).toString());
    }
  }
}
