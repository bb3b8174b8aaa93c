package io.tulip.core.schema;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import java.util.List;

/** The optional struct that travels with a row under a reserved ID. */
@Internal
public final class RowMetadata {
  public static final Field FIELD =
      Field.of(
          Limits.MAX_FIELD_ID + 1,
          "tulip__meta",
          new StructType(
              List.of(
                  Field.of(1, "lineage", ScalarType.INT),
                  Field.of(2, "version", ScalarType.INT),
                  Field.of(3, "host", ScalarType.STRING),
                  Field.of(4, "logged_at", ScalarType.timestamp(6)),
                  Field.of(5, "checksum", ScalarType.INT),
                  Field.of(6, "pairs", new MapType(ScalarType.STRING, ScalarType.STRING, false)))));

  private RowMetadata() {}
}
