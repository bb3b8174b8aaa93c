package io.tulip.spark.ddl;

import io.tulip.core.schema.PropertyForm;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.MetastoreTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.interop.SparkVersion;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AlterTableCommand;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.types.StructType;

/**
 * Has Spark treat an ALTER of a Tulip table's columns as one of a table in a catalog of its own,
 * where it allows them all.
 */
public final class ColumnChanges extends Rule<LogicalPlan> {
  private static final Set<String> STATEMENTS =
      Set.of("AddColumns", "DropColumns", "RenameColumn", "AlterColumn", "AlterColumns");

  private final SparkSession spark;

  public ColumnChanges(SparkSession spark) {
    this.spark = spark;
  }

  /** For a statement that has just been parsed. */
  static LogicalPlan holding(LogicalPlan plan) {
    return (SparkVersion.IS_TESTED
            && plan instanceof AlterTableCommand
            && STATEMENTS.contains(plan.nodeName()))
        ? plan.mapChildren(HeldTable::new)
        : plan;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scala.rewriting(
            node ->
                (node instanceof HeldTable held && held.table.resolved())
                    ? released(held.table)
                    : node));
  }

  private LogicalPlan released(LogicalPlan found) {
    if (!(found instanceof ResolvedTable resolved
        && resolved.table() instanceof V1Table stored
        && takesVersions(stored.v1Table()))) {
      return found;
    }
    HiveStorage.requireUntransactional(stored.v1Table());
    Altering catalog = new Altering(stored);
    catalog.setDelegateCatalog(resolved.catalog());
    return ResolvedTable.create(catalog, resolved.identifier(), new Columns(stored));
  }

  private static boolean takesVersions(CatalogTable table) {
    return table.properties().contains(PropertyForm.KEY)
        ? HiveStorage.hasTulipSerDe(table.storage())
        : (HiveStorage.isTulip(table.storage())
            && !HiveStorage.propertiesOf(table).matchesByName());
  }

  /** Nothing but the columns, which Spark checks the statement against. */
  private record Columns(V1Table stored) implements Table {
    @Override
    public String name() {
      return stored.name();
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 requires it.
    public StructType schema() {
      return HiveStorage.shownSchema(stored.v1Table());
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of();
    }
  }

  private final class Altering extends DelegatingCatalogExtension {
    private final V1Table stored;

    Altering(V1Table stored) {
      this.stored = stored;
    }

    /** A history has no default values. */
    @Override
    public Set<TableCatalogCapability> capabilities() {
      return Set.of();
    }

    @Override
    public Table alterTable(Identifier name, TableChange... changes) {
      CatalogTable table = stored.v1Table();
      new MetastoreTable(spark, table)
          .evolve(history -> ColumnEdits.apply(table, history, changes));
      return stored;
    }
  }
}
