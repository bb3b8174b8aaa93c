package io.tulip.spark.table;

import io.tulip.core.storage.Place;
import io.tulip.spark.catalog.SparkTable;
import io.tulip.spark.source.Options;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructType;

/** The table that a write goes to, and what becomes of the rows that it has. */
public interface Target {
  /** As it is when the rows start to be written. That may add columns to it. */
  CatalogTable prepare(StructType query, Options options);

  /** Where the tasks' files wait. */
  Place waitingPlace(CatalogTable prepared) throws IOException;

  /** As it is once they are written. That may create it. */
  CatalogTable open(CatalogTable prepared) throws IOException;

  /** The partitions whose rows go, given those that get new ones. */
  default Set<List<String>> replaced(Set<List<String>> written) throws IOException {
    return Set.of();
  }

  /** Hears that the rows are in, and which partitions were replaced with none. */
  default void committed(SparkTable table, List<List<String>> emptied) throws IOException {}

  /** Hears that they could not be added to the table that it has opened. */
  default void failed() {}
}
