package io.tulip.tables.job;

import io.tulip.core.file.BlockColumns;
import io.tulip.core.schema.View;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.work.WorkDirectory;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Bare rows on local disk, in numbered groups, each row with the number of its partition. */
final class WaitingRows implements Closeable {
  private static final int END = -1;

  private final View view;
  private final WorkDirectory work = new WorkDirectory();
  private final Map<Integer, Group> groups = new HashMap<>();
  private final WireBuffer bare = WireBuffer.forRow();
  private @Nullable BlockColumns trial;

  private record Group(Path file, DataOutputStream out) {}

  interface Receiver {
    void accept(int partition, byte[] row) throws IOException;
  }

  WaitingRows(View view) {
    this.view = view;
  }

  <T> void add(int group, int partition, T row, ValueWriter<T> values) throws IOException {
    bare.clear();
    values.write(row, bare.sink());
    add(group, partition, bare.array(), 0, bare.size());
  }

  /** Refuses now what a file would refuse later. */
  void add(int group, int partition, byte[] row, int offset, int length) throws IOException {
    if (trial == null) {
      trial = new BlockColumns(view.history());
    }
    trial.clear(true);
    trial.add(row, offset, length);
    Group found = groups.get(group);
    if (found == null) {
      Path file = work.newFile();
      found =
          new Group(
              file, new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file))));
      groups.put(group, found);
    }
    found.out.writeInt(partition);
    found.out.writeInt(length);
    found.out.write(row, offset, length);
  }

  void replay(int group, Receiver rows) throws IOException {
    Group found = groups.get(group);
    if (found == null) {
      return;
    }
    found.out.writeInt(END);
    found.out.close();
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(found.file)))) {
      for (int partition; (partition = in.readInt()) != END; ) {
        rows.accept(partition, in.readNBytes(in.readInt()));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (work) {
      IOUtils.close(groups.values().stream().map(Group::out).toArray(Closeable[]::new));
    }
  }
}
