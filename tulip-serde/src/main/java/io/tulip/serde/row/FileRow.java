package io.tulip.serde.row;

import static java.util.Objects.requireNonNull;

import io.tulip.core.file.Scan;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * A row of a file, still undecoded. The reader hands the SerDe its place in a scan, since only the
 * SerDe knows the table for certain, and which columns the query asks for.
 */
public final class FileRow implements Writable {
  private @Nullable Scan scan;
  private int index;

  /** Points at a row of the scan's current batch. */
  public void set(Scan scan, int index) {
    if (this.scan != scan) {
      this.scan = scan;
    }
    this.index = index;
  }

  StructVector batch(View view) throws IOException {
    requireNonNull(scan, "no row has been read").bind(view);
    return scan.batch();
  }

  int index() {
    return index;
  }

  @Override
  public void write(DataOutput out) {
    throw notPortable();
  }

  @Override
  public void readFields(DataInput in) {
    throw notPortable();
  }

  private static UnsupportedOperationException notPortable() {
    return new UnsupportedOperationException(
        "a row of an open Tulip file cannot be copied; pass it to TulipSerDe.deserialize first");
  }
}
