package io.tulip.spark.catalog;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.table.Publication;
import io.tulip.core.table.TulipProperties;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.TableTypes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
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
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** A Tulip table as Spark's catalog describes it. */
public final class HiveStorage {
  public static final String SERDE = TulipProperties.SERDE;
  public static final String INPUT_FORMAT = TulipProperties.INPUT_FORMAT;
  public static final String OUTPUT_FORMAT = TulipProperties.OUTPUT_FORMAT;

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

  /** Whether a definition that is yet to be stored is of Tulip files, in any of Spark's forms. */
  public static boolean asksForTulip(CatalogTable table) {
    return isTulip(table.storage()) || isTulipProvider(table.provider());
  }

  public static boolean isTulipProvider(Option<String> provider) {
    return provider.isDefined()
        && (provider.get().equalsIgnoreCase("tulip")
            || provider.get().equals("io.tulip.spark.TulipFileFormat"));
  }

  /** Whether an overwrite also replaces partitions that get no rows. */
  public static boolean overwritesStatically(SparkSession spark, CatalogTable table) {
    String mode = tulipProperties(table).getOrDefault(TulipProperties.SPARK_OVERWRITE, "dynamic");
    return switch (Field.key(mode)) {
      case "dynamic" -> false;
      case "static" -> true;
      case "session" ->
          spark.conf().get("spark.sql.sources.partitionOverwriteMode").equalsIgnoreCase("static");
      default ->
          throw new TulipException(
              "%s is '%s'; set it to dynamic, static or session"
                  .formatted(TulipProperties.SPARK_OVERWRITE, mode));
    };
  }

  /** In lower case, as Hive keeps them. */
  public static List<String> partitionKeys(CatalogTable table) {
    return Scala.<String>list(Scala.call(table, "partitionColumnNames")).stream()
        .map(Field::key)
        .toList();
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

  /** Fails for a broken history. Empty if it has none. */
  public static Optional<View> viewOf(CatalogTable table) {
    return propertiesOf(table).historyView();
  }

  public static TulipProperties propertiesOf(CatalogTable table) {
    Map<String, String> own = tulipProperties(table);
    return new TulipProperties(key -> key.equals("name") ? nameOf(table) : own.get(key));
  }

  /** Its columns and partition columns, with {@code TIMESTAMP_NTZ} for local times. */
  public static StructType shownSchema(CatalogTable table) {
    // One with broken properties must still be shown, so that it can be mended or dropped.
    try {
      return viewOf(table)
          .map(view -> TableTypes.shown(table.schema(), view))
          .orElse(table.schema());
    } catch (TulipException broken) {
      return table.schema();
    }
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
