package io.tulip.inputformat.mapreduce;

import io.tulip.core.schema.History;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Reads whole rows, in canonical form. A split owns the blocks that start in it. */
public final class TulipInputFormat extends FileInputFormat<NullWritable, BytesWritable> {
  /** Says what the rows' IDs mean. A file of another schema then fails the job. */
  public static void setHistory(Job job, History history) {
    JobHistory.INPUT.set(job.getConfiguration(), history);
  }

  /** The history to decode the rows with, as {@code Plan.of(View.of(history))}. */
  public static History history(JobContext job) {
    return JobHistory.INPUT.get(job.getConfiguration());
  }

  @Override
  public RecordReader<NullWritable, BytesWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new SplitReader();
  }
}
