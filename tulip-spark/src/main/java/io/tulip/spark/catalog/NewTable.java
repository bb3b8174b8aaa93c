package io.tulip.spark.catalog;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.serde.metastore.Creation;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.ColumnList;
import io.tulip.spark.types.TableTypes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable$;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The definition of a Tulip table that the metastore is yet to get.
 *
 * @param definition of a Hive table with a history, unless it asks for none
 */
public record NewTable(SparkSession spark, CatalogTable definition) {
  private static final String HIVE = "hive";

  /**
   * Completes a definition in any of Spark's forms.
   *
   * @param columns its data columns, if they say more than the definition's own
   * @param clearsLocation whether all that is there will be deleted, and so has no say
   */
  public static NewTable of(
      SparkSession spark,
      CatalogTable given,
      io.tulip.core.schema.@Nullable StructType columns,
      boolean clearsLocation)
      throws IOException {
    CatalogTable table = inHive(given);
    table =
        Scala.copy(
            table, Map.of("identifier", catalog(spark).qualifyIdentifier(table.identifier())));
    Collations.requireNoneIn(table, table.dataSchema());
    Map<String, String> properties =
        Creation.propertiesFor(
            table.database(),
            table.identifier().table(),
            columns == null ? ColumnList.declared(table.dataSchema()) : columns,
            Scala.javaMap(table.properties()),
            clearsLocation ? null : locationOf(spark, table),
            spark.sessionState().newHadoopConf());
    // Without a history, nothing would say that a column is a TIMESTAMP_NTZ.
    StructType schema =
        properties.containsKey(PropertyForm.KEY)
            ? TableTypes.stored(table.schema())
            : table.schema();
    return new NewTable(
        spark, Scala.copy(table, Map.of("properties", Scala.map(properties), "schema", schema)));
  }

  /** A managed table of nothing but a name and columns. */
  public static CatalogTable blank(
      TableIdentifier name, StructType schema, List<String> partitionKeys) {
    CatalogStorageFormat storage =
        Scala.copy(
            CatalogStorageFormat.empty(),
            Map.of(
                "serde", Option.apply(HiveStorage.SERDE),
                "inputFormat", Option.apply(HiveStorage.INPUT_FORMAT),
                "outputFormat", Option.apply(HiveStorage.OUTPUT_FORMAT)));
    return (CatalogTable)
        Scala.callWithDefaults(
            CatalogTable$.MODULE$,
            "apply",
            name,
            CatalogTableType.MANAGED(),
            storage,
            schema,
            Option.apply(HIVE),
            Scala.seq(partitionKeys));
  }

  public static Path locationOf(SparkSession spark, CatalogTable table) {
    Path own =
        new Path(
            Scala.optional(table.storage().locationUri())
                .orElseGet(() -> catalog(spark).defaultTablePath(table.identifier())));
    // Spark takes a relative one to be in the database's directory.
    return own.isAbsolute()
        ? own
        : new Path(new Path(catalog(spark).defaultTablePath(table.identifier())).getParent(), own);
  }

  /** Where files can wait for it. Spark makes a managed table only if its directory is empty. */
  public static Place waitingPlace(SparkSession spark, CatalogTable table) throws IOException {
    Path location = locationOf(spark, table);
    return HadoopPlace.of(
        table.storage().locationUri().isDefined() ? location : location.getParent(),
        spark.sessionState().newHadoopConf());
  }

  /** Fails if there is a table of that name. */
  public CatalogTable create() {
    TableNotes.keepFor(spark);
    Scala.call(catalog(spark), "createTable", definition, false, true);
    return HiveStorage.table(spark, definition.identifier());
  }

  /** As a Hive table. The options of {@code USING tulip} become its properties. */
  public static CatalogTable inHive(CatalogTable source) {
    if (HiveStorage.hasTulipSerDe(source.storage())) {
      return source;
    }
    Map<String, String> properties = new HashMap<>(Scala.javaMap(source.properties()));
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(Scala.javaMap(source.storage().properties()));
    options.forEach(
        (key, value) -> {
          if (TulipProperties.isTulips(key)) {
            properties.put(Field.key(key), value);
          }
        });
    // Such a table's overwrites follow Spark's setting, as those of USING parquet do.
    if (source.partitionSchema().fields().length > 0) {
      properties.putIfAbsent(
          TulipProperties.SPARK_OVERWRITE,
          options.getOrDefault("partitionOverwriteMode", "session"));
    }
    options.keySet().removeIf(key -> !key.equalsIgnoreCase("compression"));
    CatalogStorageFormat storage =
        Scala.copy(
            blank(source.identifier(), source.schema(), List.of()).storage(),
            Map.of(
                "locationUri", source.storage().locationUri(), "properties", Scala.map(options)));
    return Scala.copy(
        source,
        Map.of(
            "provider",
            Option.apply(HIVE),
            "storage",
            storage,
            "properties",
            Scala.map(properties)));
  }

  private static SessionCatalog catalog(SparkSession spark) {
    return spark.sessionState().catalog();
  }
}
