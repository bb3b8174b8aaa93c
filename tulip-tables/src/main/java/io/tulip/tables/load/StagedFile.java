package io.tulip.tables.load;

import io.tulip.core.TulipException;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.UUID;

/**
 * One input's rows for one partition. Its name in the table comes from the input's content, so the
 * step that makes the rows visible is also the record that they are there.
 */
record StagedFile(String input, String fingerprint, long rows, Path path) {
  private String prefix() {
    return "ingest-" + fingerprint + "-";
  }

  String name() {
    return prefix() + rows + ".tulip";
  }

  /** Under a name that no run has used. */
  StagedFile asNew() {
    return new StagedFile(input, UUID.randomUUID().toString().replace("-", ""), rows, path);
  }

  /** Whether a directory that has held these files has these rows. */
  boolean isAmong(NavigableSet<String> names) {
    String earlier = names.ceiling(prefix());
    if (earlier == null || !earlier.startsWith(prefix())) {
      return false;
    }
    if (!earlier.equals(name())) {
      throw new TulipException(
              ("an earlier run loaded another number of its rows than these %d, as %s. Load only the"
                      + " records that it rejected, or delete that file first")
                  .formatted(rows, earlier))
          .in(input);
    }
    return true;
  }
}
