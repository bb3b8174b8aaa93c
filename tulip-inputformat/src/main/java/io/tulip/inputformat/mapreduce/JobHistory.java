package io.tulip.inputformat.mapreduce;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.table.Publication;
import org.apache.hadoop.conf.Configuration;

/** A history in a job's configuration. A job may read one schema and write another. */
enum JobHistory {
  INPUT("mapreduce.input.", "TulipInputFormat"),
  OUTPUT("mapreduce.output.", "TulipOutputFormat");

  private final String prefix;
  private final String format;

  JobHistory(String prefix, String format) {
    this.prefix = prefix;
    this.format = format;
  }

  void set(Configuration job, History history) {
    Publication change = Publication.of(history, key -> job.getRaw(prefix + key));
    change.set().forEach((key, piece) -> job.set(prefix + key, piece));
    change.unset().forEach(key -> job.unset(prefix + key));
  }

  History get(Configuration job) {
    return PropertyForm.read(key -> job.getRaw(prefix + key))
        .orElseThrow(
            () -> new TulipException("the job has no history; call " + format + ".setHistory"));
  }
}
