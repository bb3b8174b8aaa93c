package io.tulip.tables.job;

import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.hadoop.Locations;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;

/**
 * Where one job's tasks leave their files, hidden from every reader. Closing it deletes those that
 * no commit has taken, such as the files of a task that ran twice.
 */
public record JobDirectory(Place place) implements Closeable {
  private static final Duration ABANDONED = Duration.ofDays(1);

  /** Also deletes those of jobs that died long ago. */
  public static JobDirectory under(Place root) throws IOException {
    Place jobs = root.child(HistoryNotes.DIRECTORY).child("jobs");
    long limit = System.currentTimeMillis() - ABANDONED.toMillis();
    for (Place other : jobs.list()) {
      if (other.stamp().map(FileStamp::modifiedMillis).orElse(limit) < limit) {
        other.deleteWhole();
      }
    }
    return new JobDirectory(jobs.child(UUID.randomUUID().toString()));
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
