package io.tulip.inputformat.mapreduce;

import io.tulip.core.schema.History;
import io.tulip.hadoop.TulipDirectory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Reads whole rows, in canonical form. A split owns the blocks that start in it. */
public final class TulipInputFormat extends FileInputFormat<NullWritable, BytesWritable> {
  private final Map<Path, Long> dates = new ConcurrentHashMap<>();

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

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    List<FileStatus> files =
        TulipDirectory.liveFiles(() -> super.listStatus(job), job.getConfiguration());
    files.forEach(file -> dates.put(file.getPath(), file.getModificationTime()));
    return files;
  }

  @Override
  protected FileSplit makeSplit(
      Path file, long start, long length, String[] hosts, String[] cachedOn) {
    return new ListedSplit(file, start, length, hosts, cachedOn, dates.getOrDefault(file, 0L));
  }
}
