package io.tulip.tables.job;

import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.hadoop.Locations;
import io.tulip.hadoop.SharedDirectories;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where one job's tasks leave their files, hidden from every reader. Closing it deletes those that
 * no commit has taken, such as the files of a task that ran twice.
 */
public record JobDirectory(Place place) implements Closeable {
  private static final Duration ABANDONED = Duration.ofDays(1);
  private static final Pattern NAME = Pattern.compile("([0-9]{1,18})-.+");

  /** Also deletes those of jobs that died long ago. */
  public static JobDirectory under(Place root) throws IOException {
    Place jobs = root.child(HistoryNotes.DIRECTORY).child("jobs");
    long now = System.currentTimeMillis();
    for (Place other : jobs.list()) {
      // An object store may keep no time for a directory, so its name has that of its start.
      Matcher name = NAME.matcher(other.name());
      long changed = other.stamp().map(FileStamp::modifiedMillis).orElse(now);
      if (name.matches()
          && Math.max(changed, Long.parseLong(name.group(1))) < now - ABANDONED.toMillis()) {
        new JobDirectory(other).close();
      }
    }
    Place own = jobs.child(now + "-" + UUID.randomUUID());
    own.child("started").create().close();
    SharedDirectories.openUp(root, HistoryNotes.DIRECTORY, jobs.name());
    return new JobDirectory(own);
  }

  /** For a task, whose default file system may be another. */
  public String location() {
    return Locations.qualified(place.toString());
  }

  @Override
  public void close() {
    try {
      place.deleteWhole();
    } catch (IOException stillWritten) {
      // A task that has lost its race may not have stopped yet. A later job deletes what is left.
    }
  }
}
