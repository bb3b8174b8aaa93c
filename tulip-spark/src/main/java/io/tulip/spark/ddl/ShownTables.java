package io.tulip.spark.ddl;

import io.tulip.core.schema.PropertyForm;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Scala;
import io.tulip.tables.hive.Sql;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.command.ShowCreateTableAsSerdeCommand;
import org.apache.spark.sql.execution.command.ShowCreateTableCommand;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Has SHOW CREATE TABLE print a Tulip table's SerDe, which Spark would refuse to translate, and all
 * of its history, which Spark hides if a column's name has "url" or "token" in it.
 */
public final class ShownTables extends Rule<LogicalPlan> {
  private final SparkSession spark;

  public ShownTables(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof ShowCreateTableCommand
        || plan instanceof ShowCreateTableAsSerdeCommand)) {
      return plan;
    }
    TableIdentifier name = (TableIdentifier) Scala.call(plan, "table");
    SessionCatalog catalog = spark.sessionState().catalog();
    if (catalog.isTempView(name) || !catalog.tableExists(name)) {
      return plan;
    }
    CatalogTable table = HiveStorage.table(spark, name);
    if (!HiveStorage.hasTulipSerDe(table.storage())) {
      return plan;
    }
    Object output = Scala.call(plan, "output");
    Object rows =
        Scala.call(
            Scala.construct(ShowCreateTableAsSerdeCommand.class, name, output), "run", spark);
    String sql = Scala.<Row>list(rows).get(0).getString(0);
    for (Map.Entry<String, String> property : HiveStorage.tulipProperties(table).entrySet()) {
      if (property.getKey().startsWith(PropertyForm.KEY)) {
        String start = "\n  '" + property.getKey() + "' = ";
        sql = sql.replace(start + "'*********(redacted)'", start + Sql.string(property.getValue()));
      }
    }
    InternalRow statement = new GenericInternalRow(new Object[] {UTF8String.fromString(sql)});
    return (LogicalPlan)
        Scala.callWithDefaults(
            LocalRelation$.MODULE$, "apply", output, Scala.seq(List.of(statement)));
  }
}
