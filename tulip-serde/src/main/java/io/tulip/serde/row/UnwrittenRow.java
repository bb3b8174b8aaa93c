package io.tulip.serde.row;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.wire.RowSink;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * One of Hive's rows on its way to a Tulip file. The file's writer takes its values straight into
 * columns, so no bare row is made unless someone else asks for its bytes. Like the row itself, it
 * holds until the next.
 */
public final class UnwrittenRow extends BytesWritable {
  private final RowSerializer serializer;
  private final String table;
  private @Nullable Object row;
  private @Nullable BytesWritable bare;

  public UnwrittenRow(RowSerializer serializer, String table) {
    this.serializer = serializer;
    this.table = table;
  }

  public UnwrittenRow set(Object row) {
    this.row = row;
    bare = null;
    return this;
  }

  public void addTo(TulipWriter file) throws IOException {
    file.write(this, UnwrittenRow::writeValues);
  }

  @Override
  public byte[] getBytes() {
    return bare().getBytes();
  }

  @Override
  public int getLength() {
    return bare().getLength();
  }

  @Override
  public byte[] copyBytes() {
    return bare().copyBytes();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    bare().write(out);
  }

  private BytesWritable bare() {
    if (bare == null) {
      bare = serializer.serialize(requireNonNull(row));
    }
    return bare;
  }

  private void writeValues(RowSink sink) {
    try {
      serializer.write(requireNonNull(row), sink);
    } catch (TulipException e) {
      throw e.in(table);
    }
  }
}
