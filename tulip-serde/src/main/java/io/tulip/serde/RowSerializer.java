package io.tulip.serde;

import io.tulip.core.schema.View;
import io.tulip.core.wire.WireBuffer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;

/** Turns the rows that one inspector describes into canonical Tulip rows. */
final class RowSerializer {
  private final ObjectInspector inspector;
  private final ValueWriter writer;
  private final WireBuffer buffer = WireBuffer.forRow();
  private BytesWritable result = new BytesWritable();

  RowSerializer(View view, ObjectInspector inspector) {
    this.inspector = inspector;
    this.writer = ValueWriter.of("", view.columns(), inspector);
  }

  boolean isFor(ObjectInspector rowInspector) {
    return inspector == rowInspector;
  }

  BytesWritable serialize(Object row) {
    buffer.clear();
    writer.write(row, buffer);
    // The writable shares the buffer's array, so the row is not copied.
    if (result.getBytes() != buffer.array()) {
      result = new BytesWritable(buffer.array());
    }
    result.setSize(buffer.size());
    return result;
  }
}
