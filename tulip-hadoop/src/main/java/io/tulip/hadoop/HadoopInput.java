package io.tulip.hadoop;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.StoreObject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.util.functional.FutureIO;

/** A file on any Hadoop file system. */
public final class HadoopInput implements Input {
  private final String name;
  private final long length;
  private final boolean isRemote;
  private final FSDataInputStream stream;

  /** A file that a compaction has yet to commit opens as one of no bytes. */
  public static Input open(Path path, Configuration conf) throws IOException {
    return open(path, conf, 0);
  }

  /**
   * As above, and fails if another file has taken the name since it was listed.
   *
   * @param listedMillis the file's date in the listing, or 0 if that is not known
   */
  public static Input open(Path path, Configuration conf, long listedMillis) throws IOException {
    Optional<Swap> swap = Swap.owning(path.getName());
    if (swap.isPresent()) {
      swap.get().requireUncommitted(HadoopPlace.of(path.getParent(), conf));
      return Input.of(path.toString(), new byte[0]);
    }
    return new HadoopInput(
        path, path.getFileSystem(conf), listedMillis, isOnObjectStore(path, conf));
  }

  public static boolean isOnObjectStore(Path path, Configuration conf) throws IOException {
    return StoreObject.hasScheme(path.getFileSystem(conf).getUri().getScheme());
  }

  private HadoopInput(Path path, FileSystem files, long listedMillis, boolean isRemote)
      throws IOException {
    this.isRemote = isRemote;
    // Tulip verifies every byte itself; a local disk's .crc file would only do that again.
    if (files instanceof ChecksumFileSystem checked) {
      files = checked.getRawFileSystem();
    }
    name = path.toString();
    FileStatus status;
    try {
      status = files.getFileStatus(path);
    } catch (FileNotFoundException e) {
      throw FileStamp.gone(name);
    }
    if (listedMillis != 0) {
      FileStamp.requireAsListed(name, listedMillis, status.getModificationTime());
    }
    length = status.getLen();
    // Given the status, a store does not ask for it again.
    stream =
        isRemote
            ? FutureIO.awaitFuture(files.openFile(path).withFileStatus(status).build())
            : files.open(path);
    try {
      requireClosedByWriter();
    } catch (IOException | RuntimeException e) {
      try (stream) {
        throw e;
      }
    }
  }

  /** HDFS lists an open file without its last block, so it may pass for an empty or shorter one. */
  private void requireClosedByWriter() throws IOException {
    if (!isRemote && stream.read(length, new byte[1], 0, 1) > 0) {
      throw new TulipException(
              "the file is unfinished: it goes on past offset %d, where its listing ends"
                  .formatted(length))
          .withRemedy(
              "If its writer has died, run `hdfs debug recoverLease -path FILE`, then `tulip repair`")
          .in(name);
    }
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
  public boolean isRemote() {
    return isRemote;
  }

  @Override
  public void readAll(SortedMap<Long, byte[]> ranges) throws IOException {
    if (ranges.size() > 1 && stream.hasCapability(StreamCapabilities.VECTOREDIO)) {
      VectoredReads.fill(ranges, stream);
    } else {
      Input.super.readAll(ranges);
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
