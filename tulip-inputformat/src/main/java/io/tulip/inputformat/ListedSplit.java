package io.tulip.inputformat;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.LiveFiles;
import io.tulip.core.storage.Input;
import io.tulip.hadoop.HadoopInput;
import io.tulip.hadoop.TulipDirectory;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * A split that knows its file's date. Once a compaction has deleted a file, Hive's next insert
 * takes its name, and a query that listed the old file must not read the new one in its place.
 */
@Internal
public final class ListedSplit extends FileSplit {
  private long listedMillis;

  /** For Hadoop, which then calls {@link #readFields}. */
  public ListedSplit() {}

  private ListedSplit(
      Path file, long start, long length, String[] hosts, String[] cachedOn, long listedMillis) {
    super(file, start, length, hosts, cachedOn);
    this.listedMillis = listedMillis;
  }

  /** Hadoop's splits of those listed files that hold each row once. */
  static InputSplit[] allOf(LiveFiles.Listing<FileStatus> listing, JobConf job, int wanted)
      throws IOException {
    try {
      return new Splitter(TulipDirectory.liveFiles(listing, job)).getSplits(job, wanted);
    } catch (InvalidInputException e) {
      // TABLESAMPLE names a bucket's file, where other queries name a directory that may be
      // missing.
      for (Path input : FileInputFormat.getInputPaths(job)) {
        if (!Bucket.of(input.getName()).equals(Bucket.NONE)) {
          throw changedMeanwhile(e);
        }
      }
      throw e;
    } catch (IOException e) {
      if (ExceptionUtils.getRootCause(e) instanceof FileNotFoundException) {
        throw changedMeanwhile(e);
      }
      throw e;
    }
  }

  /** Without the cause, for which Hive's fetch would go on as if the directory were empty. */
  private static TulipException changedMeanwhile(IOException cause) {
    return new TulipException("a file vanished as the query began: " + cause.getMessage())
        .withRemedy("Run the query again");
  }

  /** Hive makes some splits itself, and those have no date. */
  static Input open(FileSplit split, JobConf job) throws IOException {
    return HadoopInput.open(
        split.getPath(), job, split instanceof ListedSplit listed ? listed.listedMillis : 0);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeLong(listedMillis);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    listedMillis = in.readLong();
  }

  /** One for each listing, since Hive shares an input format among threads. */
  private static final class Splitter extends FileInputFormat<Void, Void> {
    private final List<FileStatus> files;
    private final Map<Path, Long> dates = new HashMap<>();

    Splitter(List<FileStatus> files) {
      this.files = files;
      files.forEach(file -> dates.put(file.getPath(), file.getModificationTime()));
    }

    @Override
    protected FileStatus[] listStatus(JobConf job) {
      return files.toArray(FileStatus[]::new);
    }

    @Override
    protected FileSplit makeSplit(Path file, long start, long length, String[] hosts) {
      return makeSplit(file, start, length, hosts, new String[0]);
    }

    @Override
    protected FileSplit makeSplit(
        Path file, long start, long length, String[] hosts, String[] cachedOn) {
      return new ListedSplit(file, start, length, hosts, cachedOn, dates.getOrDefault(file, 0L));
    }

    @Override
    public RecordReader<Void, Void> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) {
      throw new UnsupportedOperationException("this only splits files");
    }
  }
}
