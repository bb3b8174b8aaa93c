package io.tulip.trino.table;

import io.trino.metastore.Partition;
import io.trino.metastore.Storage;
import io.trino.metastore.StorageFormat;
import io.trino.metastore.Table;
import io.trino.plugin.hive.HiveErrorCode;
import io.trino.plugin.hive.util.AcidTables;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.tulip.core.table.TulipProperties;

/** Tells Tulip's tables and partitions from the others in a metastore. */
public final class Formats {
  private static final String OTHER_FORMAT =
      "is not stored as Tulip; read it through the Hive catalog (connector.name=hive)";

  private Formats() {}

  public static boolean isTulip(Storage storage) {
    StorageFormat format = storage.getStorageFormat();
    return TulipProperties.SERDE.equals(format.getSerDeNullable())
        && TulipProperties.INPUT_FORMAT.equals(format.getInputFormatNullable());
  }

  public static void requireTulip(Table table) {
    if (!isTulip(table.getStorage())) {
      throw refusal(table, problem(table.getStorage()));
    }
    // Its directories also hold rows that were overwritten, or never committed.
    if (AcidTables.isTransactionalTable(table.getParameters())) {
      throw refusal(
          table,
          "is transactional; in Hive, copy it into an external table that is STORED AS TULIP");
    }
  }

  static void requireTulip(Partition partition, String name) {
    if (!isTulip(partition.getStorage())) {
      throw new TrinoException(
          HiveErrorCode.HIVE_UNSUPPORTED_FORMAT,
          "Partition %s of %s %s, or leave it out with a condition on its keys"
              .formatted(name, partition.getSchemaTableName(), problem(partition.getStorage())));
    }
  }

  private static TrinoException refusal(Table table, String problem) {
    return new TrinoException(
        StandardErrorCode.UNSUPPORTED_TABLE_TYPE,
        "Table %s %s".formatted(table.getSchemaTableName(), problem));
  }

  private static String problem(Storage storage) {
    return TulipProperties.SERDE.equals(storage.getStorageFormat().getSerDeNullable())
        ? "has bare rows, not Tulip files; copy it into a table that is STORED AS TULIP with Hive or Spark"
        : OTHER_FORMAT;
  }
}
