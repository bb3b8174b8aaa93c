package io.tulip.udf;

import io.tulip.core.plan.Plan;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.row.Trailer;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.serde.row.SkipLog;
import org.apache.hadoop.io.BytesWritable;

/** Decodes bare rows of any version of one schema. */
final class BareRowReader {

  private final RowDecoder decoder;

  BareRowReader(History history) {

    this.decoder = new RowDecoder(Plan.of(View.of(history)), new SkipLog(history.title(), null));
  }

  /** A batch of one row, which holds until the next call. */
  StructVector decode(BytesWritable row) {

    StructVector batch = decoder.decode(row.getBytes(), 0, row.getLength());
    load(batch);
    return batch;
  }

  /** Columns convert lazily, and an error must arise inside the function that it belongs to. */
  private static void load(Vector vector) {
    if (vector instanceof NestedVector nested) {
      for (int i = 0; i < nested.childCount(); i++) {
        load(nested.child(i));
      }
    }
  }

  /** Fails if a row is malformed or its checksum is wrong, and returns whether it has metadata. */
  static boolean verify(BytesWritable row, Trailer trailer) {
    boolean hasMetadata = trailer.find(row.getBytes(), 0, row.getLength());
    trailer.verify();
    return hasMetadata;
  }
}
