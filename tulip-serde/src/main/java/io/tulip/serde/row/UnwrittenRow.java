package io.tulip.serde.row;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.wire.RowSink;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * One of Hive's rows on its way to a Tulip file. The file's writer takes its values straight into
 * columns, so no bare row is ever made. Like the row itself, it holds until the next.
 */
public final class UnwrittenRow implements Writable {
  private final RowSerializer serializer;
  private final String table;
  private @Nullable Object row;

  public UnwrittenRow(RowSerializer serializer, String table) {
    this.serializer = serializer;
    this.table = table;
  }

  public UnwrittenRow set(Object row) {
    this.row = row;
    return this;
  }

  public void addTo(TulipWriter file) throws IOException {
    file.write(this, UnwrittenRow::writeValues);
  }

  /** The row as a file of another format would hold it. */
  public BytesWritable bare() {
    return serializer.serialize(requireNonNull(row));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    bare().write(out);
  }

  @Override
  public void readFields(DataInput in) {
    throw new UnsupportedOperationException("it reads back as a BytesWritable");
  }

  private void writeValues(RowSink sink) {
    try {
      serializer.write(requireNonNull(row), sink);
    } catch (TulipException e) {
      throw e.in(table);
    }
  }
}
