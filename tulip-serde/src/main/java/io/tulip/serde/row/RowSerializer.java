package io.tulip.serde.row;

import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.WireBuffer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;

/** Writes the rows that one inspector describes. */
public final class RowSerializer implements ValueWriter<Object> {
  private final ObjectInspector inspector;
  private final HiveWriter writer;
  private final WireBuffer buffer = WireBuffer.forRow();
  private BytesWritable result = new BytesWritable();

  /** The fields match by position. */
  public RowSerializer(StructType columns, ObjectInspector inspector, Temporals temporals) {
    this.inspector = inspector;
    this.writer = HiveWriter.of(Slot.root(columns), inspector, temporals);
  }

  public boolean isFor(ObjectInspector rowInspector) {
    return inspector == rowInspector;
  }

  @Override
  public void write(Object row, RowSink sink) {
    writer.write(row, sink);
  }

  /** The bare row, which holds until the next call. */
  public BytesWritable serialize(Object row) {
    buffer.clear();
    write(row, buffer.sink());
    // The writable shares the buffer's array, so the row is not copied.
    if (result.getBytes() != buffer.array()) {
      result = new BytesWritable(buffer.array());
    }
    result.setSize(buffer.size());
    return result;
  }
}
