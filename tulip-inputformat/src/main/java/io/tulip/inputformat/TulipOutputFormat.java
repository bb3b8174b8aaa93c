package io.tulip.inputformat;

import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Writes Tulip files from rows in {@link BytesWritable}s. */
public final class TulipOutputFormat extends FileOutputFormat<NullWritable, BytesWritable>
    implements HiveOutputFormat<NullWritable, BytesWritable> {
  /** For a plain MapReduce job, whose configuration holds the table properties. */
  @Override
  public RecordWriter<NullWritable, BytesWritable> getRecordWriter(
      @Nullable FileSystem ignored, JobConf job, String name, @Nullable Progressable progress)
      throws IOException {
    return new TulipRecordWriter(
        getTaskOutputPath(job, name), job, new TableProperties(job::getRaw), progress);
  }

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path path,
      Class<? extends Writable> valueClass,
      boolean isCompressed,
      Properties table,
      @Nullable Progressable progress)
      throws IOException {
    return new TulipRecordWriter(path, job, new TableProperties(table), progress);
  }
}
