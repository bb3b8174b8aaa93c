package io.tulip.spark.table;

import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Scala;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation$;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Takes the place of a Tulip table in a write, which then goes through Spark's second API for data
 * sources.
 *
 * @param matchesItself whether the rows' columns are left to {@link RowPlan}, and not to Spark
 */
public record WritableTable(
    SparkSession spark, CatalogTable table, Target target, boolean matchesItself)
    implements SupportsWrite {

  /** The plan that adds a query's rows, by the names of its columns. */
  public static LogicalPlan append(
      SparkSession spark,
      CatalogTable table,
      Target target,
      LogicalPlan query,
      Map<String, String> options) {
    Object relation = new WritableTable(spark, table, target, true).relation();
    return (LogicalPlan)
        Scala.callWithDefaults(AppendData$.MODULE$, "byName", relation, query, Scala.map(options));
  }

  LogicalPlan relation() {
    return DataSourceV2Relation$.MODULE$.create(this, Option.empty(), Option.empty());
  }

  @Override
  public String name() {
    return table.identifier().unquotedString();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 requires it.
  public StructType schema() {
    return HiveStorage.shownSchema(table);
  }

  @Override
  public Transform[] partitioning() {
    return new V1Table(table).partitioning();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return matchesItself
        ? Set.of(TableCapability.BATCH_WRITE, TableCapability.ACCEPT_ANY_SCHEMA)
        : Set.of(
            TableCapability.BATCH_WRITE,
            TableCapability.TRUNCATE,
            TableCapability.OVERWRITE_BY_FILTER,
            TableCapability.OVERWRITE_DYNAMIC);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new TableWrite(spark, target, info);
  }

  @Override
  public String toString() {
    return name();
  }
}
