package io.tulip.logger;

import io.tulip.core.schema.History;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.StructType;
import java.util.OptionalInt;

/** The metadata struct as a generic row of its own. */
final class MetadataRows {
  /** What the text form calls it. */
  static final String LABEL = "meta";

  private static final History HISTORY =
      History.of(
          RowMetadata.FIELD.name(), OptionalInt.empty(), 1, (StructType) RowMetadata.FIELD.type());

  static final Codec<Row> CODEC = Row.codec(HISTORY);
  static final RowForm FORM = Row.of(HISTORY).form();

  private MetadataRows() {}
}
