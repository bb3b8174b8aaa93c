package io.tulip.spark.ddl;

import io.tulip.core.schema.Field;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.spark.catalog.Collations;
import io.tulip.spark.catalog.NewTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.SparkTypes;
import io.tulip.spark.types.TableTypes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Tables that are declared {@code USING tulip}. */
final class SourceTables {
  // What Hive can parse inside a type.
  private static final Pattern INNER_NAME = Pattern.compile("[\\p{L}\\p{Nd}_.$ ]+");

  private static final Set<String> LISTING_OPTIONS =
      Set.of("pathglobfilter", "basepath", "recursivefilelookup");

  private SourceTables() {}

  /** One that names no columns takes those of its options or of its files. */
  static CatalogTable withColumns(SparkSession spark, CatalogTable table) {
    if (table.schema().fields().length > 0) {
      return table;
    }
    Map<String, String> options = new HashMap<>(Scala.javaMap(table.storage().properties()));
    if (table.storage().locationUri().isDefined()) {
      options.put("path", NewTable.locationOf(spark, table).toString());
    }
    LogicalPlan scan =
        spark.read().format("tulip").options(options).load().queryExecution().analyzed();
    HadoopFsRelation files = (HadoopFsRelation) ((LogicalRelation) scan).relation();
    List<StructField> columns =
        Stream.of(CharVarcharUtils.getRawSchema(files.schema()).fields())
            .map(column -> DataTypes.createStructField(column.name(), column.dataType(), true))
            .toList();
    return Scala.copy(
        table,
        Map.of(
            "schema", DataTypes.createStructType(columns),
            "partitionColumnNames", Scala.seq(List.of(files.partitionSchema().fieldNames()))));
  }

  /** False if it needs something that a Hive table lacks, and so stays a table for Spark alone. */
  static boolean fitsHive(SparkSession spark, CatalogTable table) throws IOException {
    StructType schema = table.schema();
    return table.bucketSpec().isEmpty()
        && !Collations.areIn(schema)
        && TableTypes.stored(table.partitionSchema()).equals(table.partitionSchema())
        && Stream.of(schema.fields())
            .allMatch(column -> !column.name().contains(",") && hasPlainNames(column.dataType()))
        && !hasOwnListing(spark, table);
  }

  /** Whether its files are not simply those under its location. */
  private static boolean hasOwnListing(SparkSession spark, CatalogTable table) throws IOException {
    if (table.storage().locationUri().isEmpty()) {
      return false;
    }
    Path location = NewTable.locationOf(spark, table);
    if (new GlobPattern(location.toUri().getPath()).hasWildcard()
        || Scala.javaMap(table.storage().properties()).keySet().stream()
            .map(Field::key)
            .anyMatch(LISTING_OPTIONS::contains)) {
      return true;
    }
    Place place = HadoopPlace.of(location, spark.sessionState().newHadoopConf());
    return place.isRegularFile() || place.child("_spark_metadata").exists();
  }

  private static boolean hasPlainNames(DataType type) {
    return SparkTypes.parts(type).stream().allMatch(SourceTables::hasPlainNames)
        && SparkTypes.fields(type).stream()
            .allMatch(
                field ->
                    INNER_NAME.matcher(field.name()).matches() && hasPlainNames(field.dataType()));
  }
}
