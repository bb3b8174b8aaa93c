package io.tulip.inputformat.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** As {@code io.tulip.inputformat.ListedSplit}, for Hadoop's other API. */
final class ListedSplit extends FileSplit {
  long listedMillis;

  /** For Hadoop, which then calls {@link #readFields}. */
  ListedSplit() {}

  ListedSplit(Path file, long start, long length, String[] hosts, String[] cachedOn, long millis) {
    super(file, start, length, hosts, cachedOn);
    listedMillis = millis;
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
}
