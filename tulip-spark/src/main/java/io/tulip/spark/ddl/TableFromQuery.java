package io.tulip.spark.ddl;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.NewTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.table.NewTarget;
import io.tulip.spark.table.WritableTable;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Plans CREATE TABLE AS SELECT, and {@code saveAsTable} of a table that is new or is replaced. */
record TableFromQuery(SparkSession spark) {
  /** {@code own} is Spark's command, which stays for what a columnar write cannot do. */
  LogicalPlan plan(CatalogTable given, SaveMode mode, LogicalPlan query, LogicalPlan own)
      throws IOException {
    // Spark has put the partition columns last.
    StructType columns = CharVarcharUtils.getRawSchema(query.schema(), spark.sessionState().conf());
    StructField[] declared =
        Stream.of(columns.fields()).map(TableFromQuery::declared).toArray(StructField[]::new);
    SessionCatalog catalog = spark.sessionState().catalog();
    CatalogTable table =
        Scala.copy(
            given,
            Map.of(
                "schema",
                new StructType(declared),
                "identifier",
                catalog.qualifyIdentifier(given.identifier())));
    if (!HiveStorage.isTulip(table.storage()) && !SourceTables.fitsHive(spark, table)) {
      return own;
    }
    if (!catalog.tableExists(table.identifier())) {
      catalog.validateTableLocation(table);
    }
    NewTarget.OldFiles old = oldFiles(NewTable.inHive(table), mode);
    boolean isAlone = old == NewTarget.OldFiles.DELETED || table.storage().locationUri().isEmpty();
    NewTable created = NewTable.of(spark, table, null, isAlone);
    if (table.bucketSpec().isDefined()) {
      return Scala.copy(
          own,
          Map.of("tableDesc", Scala.copy(created.definition(), Map.of("schema", given.schema()))));
    }
    return WritableTable.append(
        spark,
        created.definition(),
        new NewTarget(created, mode == SaveMode.Overwrite, old),
        query,
        Scala.javaMap(given.storage().properties()));
  }

  /** As Spark's own command overwrites them, except that an append keeps them. */
  private NewTarget.OldFiles oldFiles(CatalogTable table, SaveMode mode) throws IOException {
    if (table.storage().locationUri().isEmpty() || mode == SaveMode.Append) {
      return NewTarget.OldFiles.KEPT;
    }
    if (mode != SaveMode.Overwrite) {
      requireEmptyLocation(table);
    }
    return (HiveStorage.partitionKeys(table).isEmpty()
            || HiveStorage.overwritesStatically(spark, table))
        ? NewTarget.OldFiles.DELETED
        : NewTarget.OldFiles.REPLACED;
  }

  /** It keeps the length of a char, and a comment, but no other metadata. */
  private static StructField declared(StructField column) {
    StructField bare =
        DataTypes.createStructField(
            column.name(), (DataType) Scala.call(column.dataType(), "asNullable"), true);
    return Scala.optional(column.getComment()).map(bare::withComment).orElse(bare);
  }

  /** As Spark requires, except that what a killed job has hidden there is no obstacle. */
  private void requireEmptyLocation(CatalogTable table) throws IOException {
    String allow = "spark.sql.legacy.allowNonEmptyLocationInCTAS";
    Place location = NewTable.waitingPlace(spark, table);
    if (!Boolean.parseBoolean(spark.conf().get(allow))
        && location.list().stream().anyMatch(file -> !file.isHidden())) {
      throw new TulipException("CREATE TABLE AS SELECT needs a location that is empty")
          .withRemedy("Name another, or create the table over these files and INSERT")
          .in(location.toString());
    }
  }
}
