package io.tulip.inputformat;

import io.tulip.core.file.Input;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file on any Hadoop file system. */
public final class HadoopInput implements Input {
  private final String name;
  private final long length;
  private final FSDataInputStream stream;

  public HadoopInput(Path path, Configuration conf) throws IOException {
    FileSystem files = path.getFileSystem(conf);
    // Tulip verifies every byte itself; a local disk's .crc file would only do that again.
    if (files instanceof ChecksumFileSystem checked) {
      files = checked.getRawFileSystem();
    }
    name = path.toString();
    length = files.getFileStatus(path).getLen();
    stream = files.open(path);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public void read(long position, byte[] into, int offset, int count) throws IOException {
    stream.readFully(position, into, offset, count);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
