package io.tulip.spark.catalog;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.table.Publication;
import io.tulip.spark.interop.Scala;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;

/** A Tulip table as Spark's catalog describes it. */
public final class HiveStorage {
  static final String SERDE = "io.tulip.serde.TulipSerDe";
  static final String INPUT_FORMAT = "io.tulip.inputformat.TulipInputFormat";
  static final String OUTPUT_FORMAT = "io.tulip.inputformat.TulipOutputFormat";

  private HiveStorage() {}

  public static CatalogTable table(SparkSession spark, TableIdentifier name) {
    try {
      return spark.sessionState().catalog().getTableMetadata(name);
    } catch (AnalysisException e) {
      throw Scala.rethrow(e);
    }
  }

  /** False for bare rows in another container, too. */
  public static boolean isTulip(CatalogStorageFormat storage) {
    return hasTulipSerDe(storage) && storage.inputFormat().contains(INPUT_FORMAT);
  }

  public static boolean hasTulipSerDe(CatalogStorageFormat storage) {
    return storage.serde().contains(SERDE);
  }

  /** Which of such a table's files count, only Hive's list of transactions can tell. */
  public static void requireUntransactional(CatalogTable table) {
    String transactional = Scala.javaMap(table.properties()).get("transactional");
    if (hasTulipSerDe(table.storage()) && Boolean.parseBoolean(transactional)) {
      throw new TulipException("it is transactional, and Spark does not follow Hive's transactions")
          .withRemedy("Use it from Hive, or copy its rows there to an external table")
          .in("table " + nameOf(table));
    }
  }

  public static boolean isSameFormat(CatalogStorageFormat one, CatalogStorageFormat other) {
    return one.serde().equals(other.serde()) && one.inputFormat().equals(other.inputFormat());
  }

  /** What the SerDe would see of Tulip's. */
  public static Map<String, String> tulipProperties(CatalogTable table) {
    Map<String, String> properties = new HashMap<>(Scala.javaMap(table.storage().properties()));
    properties.putAll(Scala.javaMap(table.properties()));
    properties.keySet().removeIf(key -> !isTulipProperty(key));
    return properties;
  }

  public static boolean isTulipProperty(String key) {
    return key.startsWith("tulip.");
  }

  /** Empty for a broken one, too. */
  public static Optional<History> historyOf(CatalogTable table) {
    return Publication.findSound(tulipProperties(table)::get);
  }

  public static String nameOf(CatalogTable table) {
    return table.database() + "." + table.identifier().table();
  }

  public static String nameOf(CatalogTable table, CatalogTablePartition partition) {
    return Arrays.stream(table.partitionSchema().fieldNames())
        .map(key -> key + "=" + valueOf(partition, key))
        .collect(Collectors.joining("/", "partition ", " of " + nameOf(table)));
  }

  /** As the partition's directory has it, without escapes. */
  public static String valueOf(CatalogTablePartition partition, String key) {
    return Objects.requireNonNullElse(
        Scala.javaMap(partition.spec()).get(key), ExternalCatalogUtils.DEFAULT_PARTITION_NAME());
  }
}
