package io.tulip.udf;

import io.tulip.core.row.Trailer;
import io.tulip.core.schema.History;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.StructType;
import io.tulip.serde.row.HiveValue;
import java.util.OptionalInt;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.BytesWritable;

/** Reads a bare row's metadata. */
@Description(
    name = "tulip_meta",
    value = "_FUNC_(row) - Returns the metadata of a Tulip row, or NULL if it has none",
    extended =
        """
        The struct has lineage, version, host, logged_at, checksum and pairs.
          > SELECT _FUNC_(value).host FROM queue;""")
public final class TulipMeta extends TulipFunction {
  @Override
  Call prepare(Arguments arguments) {
    arguments.require(1, 1, "a row");
    StructType type = (StructType) RowMetadata.FIELD.type();
    BareRowReader structs =
        new BareRowReader(History.of(RowMetadata.FIELD.name(), OptionalInt.empty(), 1, type));
    HiveValue value = HiveValue.of(type);
    Trailer trailer = new Trailer();
    return Call.returning(
        type,
        arguments.onRow(
            row ->
                BareRowReader.verify(row, trailer)
                    ? value.read(structs.decode(new BytesWritable(trailer.metadata())), 0)
                    : null));
  }
}
