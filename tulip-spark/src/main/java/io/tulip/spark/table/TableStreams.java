package io.tulip.spark.table;

import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Scala;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.DataSource;

/**
 * Has {@code readStream.table} read a Tulip table's directory, where Spark knows no Hive source.
 */
public final class TableStreams extends Rule<LogicalPlan> {
  private final SparkSession spark;

  public TableStreams(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(Scala.rewriting(this::rewrite));
  }

  private LogicalPlan rewrite(LogicalPlan plan) {
    // Its class has moved between versions.
    if (!(plan.nodeName().equals("StreamingRelation")
        && Scala.call(plan, "dataSource") instanceof DataSource source
        && source.className().equals("hive")
        && source.catalogTable().isDefined()
        && HiveStorage.isTulip(source.catalogTable().get().storage()))) {
      return plan;
    }
    CatalogTable table = source.catalogTable().get();
    HiveStorage.requireUntransactional(table);
    Map<String, String> options = new HashMap<>(Scala.javaMap(source.options()));
    options.putAll(HiveStorage.tulipProperties(table));
    options.put("path", new Path(table.location()).toString());
    return spark
        .readStream()
        .format("tulip")
        .options(options)
        .schema(HiveStorage.shownSchema(table))
        .load()
        .queryExecution()
        .analyzed();
  }
}
