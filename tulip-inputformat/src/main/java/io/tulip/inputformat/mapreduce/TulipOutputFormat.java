package io.tulip.inputformat.mapreduce;

import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Writes a file for each task, from rows of any version of one schema. */
public final class TulipOutputFormat extends FileOutputFormat<NullWritable, BytesWritable> {
  /** Sets the history that heads each file: that of the table which will read them. */
  public static void setHistory(Job job, History history) {
    JobHistory.OUTPUT.set(job.getConfiguration(), history);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    JobHistory.OUTPUT.get(job.getConfiguration());
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<NullWritable, BytesWritable> getRecordWriter(TaskAttemptContext task)
      throws IOException {
    View view = View.of(JobHistory.OUTPUT.get(task.getConfiguration()));
    Path path = getDefaultWorkFile(task, ".tulip");
    TulipWriter file =
        new TulipWriter(path.getFileSystem(task.getConfiguration()).create(path, false), view);
    return new RecordWriter<>() {
      @Override
      public void write(NullWritable key, BytesWritable row) throws IOException {
        file.write(row.getBytes(), 0, row.getLength());
      }

      @Override
      public void close(TaskAttemptContext unused) throws IOException {
        file.close();
      }
    };
  }
}
