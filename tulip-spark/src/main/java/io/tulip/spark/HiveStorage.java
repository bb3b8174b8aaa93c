package io.tulip.spark;

import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;

/** The classes that make a Hive table a Tulip table. */
final class HiveStorage {
  static final String SERDE = "io.tulip.serde.TulipSerDe";
  static final String INPUT_FORMAT = "io.tulip.inputformat.TulipInputFormat";
  static final String OUTPUT_FORMAT = "io.tulip.inputformat.TulipOutputFormat";

  private HiveStorage() {}

  /** False for bare rows in another container, too. */
  static boolean isTulip(CatalogStorageFormat storage) {
    return storage.serde().contains(SERDE) && storage.inputFormat().contains(INPUT_FORMAT);
  }
}
