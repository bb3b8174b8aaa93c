package io.tulip.spark.write;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.hadoop.HistoryNotes;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.TaskContext;

/**
 * Notes a directory's history again after an overwrite has deleted it, so that it outlives a job
 * that dies. Spark asks a job's output format for a committer right after deleting; by default that
 * format is this one's superclass.
 */
public final class NoteRestorer extends TextOutputFormat<Object, Object> {
  private static final String ROOT = "tulip.restore.root";
  private static final String HISTORY = "tulip.restore.history";
  private static final String OF_TABLE = "tulip.restore.table";

  static void arrange(Job job, Path root, History history, boolean ofTable) {
    job.setOutputFormatClass(NoteRestorer.class);
    job.getConfiguration().set(ROOT, root.toString());
    job.getConfiguration().set(HISTORY, history.toString());
    job.getConfiguration().setBoolean(OF_TABLE, ofTable);
  }

  @Override
  public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException {
    if (TaskContext.get() == null) {
      restore(context.getConfiguration());
    }
    return super.getOutputCommitter(context);
  }

  private static void restore(Configuration conf) throws IOException {
    HistoryNotes notes = new HistoryNotes(new Path(conf.getRaw(ROOT)), conf);
    History history = History.parse(conf.getRaw(HISTORY));
    if (conf.getBoolean(OF_TABLE, false)) {
      notes.noteTable(history);
    } else if (notes.newest().stream().allMatch(note -> note.version() < history.version())) {
      try {
        var unused = notes.claim(history);
      } catch (TulipException notAtomic) {
        // Such a file system takes no claims, and the new files will have the history.
      }
    }
  }
}
