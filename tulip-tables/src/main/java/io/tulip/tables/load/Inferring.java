package io.tulip.tables.load;

import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.text.Amounts;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.values.Conventions;
import io.tulip.tables.catalog.CatalogTable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the input when it is asked to, and keeps what the values have shown of their spelling. */
final class Inferring {
  private static final int MOST_NAMED = 10;

  private final IOSupplier<SchemaInference> reading;
  private final List<String> partitionKeys;
  private final Consumer<String> report;
  private Conventions conventions;
  private @Nullable CatalogTarget asked;

  Inferring(
      IOSupplier<SchemaInference> reading,
      Conventions stated,
      List<String> partitionKeys,
      Consumer<String> report) {
    this.reading = reading;
    this.partitionKeys = partitionKeys;
    this.report = report;
    conventions = stated;
  }

  /** A schema for all of the input, which continues the fields of a history. */
  LoggingSchema continuing(String schemaName, StructType fields, CatalogTarget target)
      throws IOException {
    SchemaInference inference = reading.get();
    LoggingSchema schema = inference.schema(schemaName, fields, Set.copyOf(partitionKeys), target);
    conventions = inference.conventions();
    asked = target;
    if (!target.leftOut().isEmpty()) {
      report.accept(
          "Always null, so without a column until they have a value: "
              + Amounts.some(target.leftOut(), MOST_NAMED));
    }
    return schema;
  }

  /** Converting takes long, and others may have added values that a retype would hide. */
  boolean holdsIn(CatalogTable table) throws IOException {
    return asked == null || asked.answersHoldIn(table);
  }

  Conventions conventions() {
    return conventions;
  }
}
