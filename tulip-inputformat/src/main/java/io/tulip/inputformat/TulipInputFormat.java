package io.tulip.inputformat;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Reads Tulip files as Hive's batches in a vectorized task, and otherwise as rows for the SerDe. A
 * split owns the blocks that start in it.
 *
 * <p>It does not claim to be self-describing. Hive would then give its rows to the table's SerDe
 * instead of the partition's, which is wrong for a Tulip partition in a table of another format.
 */
public final class TulipInputFormat extends FileInputFormat<NullWritable, Writable>
    implements VectorizedInputFormatInterface {
  @Override
  @SuppressWarnings("unchecked") // Both readers' values are writables.
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit split, JobConf job, @Nullable Reporter reporter) throws IOException {
    FileSplit range = (FileSplit) split;
    RecordReader<NullWritable, ?> reader =
        Utilities.getVectorizedRowBatchCtx(job) == null
            ? new RowRecordReader(range, job, reporter)
            : BatchRecordReader.open(range, job, reporter);
    return (RecordReader<NullWritable, Writable>) reader;
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return SplitPruner.prune(ListedSplit.allOf(() -> List.of(listStatus(job)), job, wanted), job);
  }

  /**
   * Hive writes a UNION ALL into subdirectories, and Spark does not ask for them. They are left out
   * only on request, as Hive does for the deltas of a transactional table, which it lists apart.
   */
  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    if (job.getBoolean(INPUT_DIR_RECURSIVE, false)
        || job.getBoolean(INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false)) {
      return super.listStatus(job);
    }
    JobConf recursive = new JobConf(job);
    recursive.setBoolean(INPUT_DIR_RECURSIVE, true);
    return super.listStatus(recursive);
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[] {VectorizedSupport.Support.DECIMAL_64};
  }
}
