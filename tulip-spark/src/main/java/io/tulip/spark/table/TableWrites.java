package io.tulip.spark.table;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.spark.catalog.Collations;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.SparkTable;
import io.tulip.spark.interop.Expressions;
import io.tulip.spark.interop.Scala;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.CreateTable;
import org.apache.spark.sql.types.StructField;

/** Sends the writes to a Tulip table through the columnar writer, and refuses changes of rows. */
public final class TableWrites extends Rule<LogicalPlan> {
  private final SparkSession spark;
  private final AtomicBoolean takesStreams = new AtomicBoolean();

  public TableWrites(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // Not when the rule is made: the session's catalogs are in the analyzer that is being built.
    if (!takesStreams.getAndSet(true)) {
      StreamTargets.install(spark);
    }
    return plan.resolveOperatorsUp(Scala.rewriting(this::rewrite));
  }

  private LogicalPlan rewrite(LogicalPlan plan) {
    if (plan instanceof InsertIntoStatement insert
        && insert.table() instanceof HiveTableRelation relation
        && insert.query().resolved()
        && takesColumns(relation.tableMeta())) {
      return inserting(insert, relation.tableMeta());
    }
    if (plan instanceof CreateTable save
        && save.mode() == SaveMode.Append
        && save.query().isDefined()
        && save.query().get().resolved()
        && (HiveStorage.asksForTulip(save.tableDesc())
            || save.tableDesc().provider().contains("hive"))) {
      return appending(save);
    }
    if ((plan instanceof UpdateTable
        || plan instanceof MergeIntoTable
        || plan instanceof DeleteFromTable)) {
      refuseIfTulip(Scala.<LogicalPlan>list(Scala.call(plan, "children")).get(0));
    }
    return plan;
  }

  /** The others stay with the SerDe, whose command knows Hive's buckets. */
  static boolean takesColumns(CatalogTable table) {
    return HiveStorage.isTulip(table.storage())
        && table.storage().outputFormat().contains(HiveStorage.OUTPUT_FORMAT)
        && table.bucketSpec().isEmpty();
  }

  private LogicalPlan inserting(InsertIntoStatement insert, CatalogTable table) {
    // Spark's second API has neither of these.
    if (insert.ifPartitionNotExists()
        || spark.conf().get("spark.sql.storeAssignmentPolicy").equalsIgnoreCase("legacy")) {
      return insert;
    }
    Collations.requireNoneIn(table, table.dataSchema());
    var unused = SparkTable.writableView(table);
    Map<String, String> fixed = new HashMap<>();
    Scala.javaMap(insert.partitionSpec())
        .forEach(
            (key, value) -> {
              if (value.isDefined()) {
                fixed.put(Field.key(key), value.get());
              }
            });
    Target target = new ExistingTarget(spark, table, fixed, insert.overwrite());
    LogicalPlan relation = new WritableTable(spark, table, target, false).relation();
    return Scala.copy(withEveryColumn(insert, table, fixed.keySet()), Map.of("table", relation));
  }

  /**
   * Gives NULL to the columns that a statement does not name, which Spark 3.5 does only for files.
   */
  private InsertIntoStatement withEveryColumn(
      InsertIntoStatement insert, CatalogTable table, Set<String> fixed) {
    List<String> listed = new ArrayList<>(Scala.list(Scala.call(insert, "userSpecifiedCols")));
    List<NamedExpression> values =
        new ArrayList<>(Scala.list(Scala.call(insert.query(), "output")));
    List<String> named =
        insert.byName() ? values.stream().map(NamedExpression::name).toList() : listed;
    if (named.size() != values.size()
        || !spark.sessionState().conf().useNullsForMissingDefaultColumnValues()) {
      return insert;
    }
    Set<String> given =
        Stream.concat(fixed.stream(), named.stream().map(Field::key)).collect(Collectors.toSet());
    for (StructField column : HiveStorage.shownSchema(table).fields()) {
      if (!given.contains(Field.key(column.name()))) {
        Literal none = Literal.create(null, column.dataType());
        values.add(Expressions.named(none, column.name(), NamedExpression.newExprId()));
        if (!insert.byName()) {
          listed.add(column.name());
        }
      }
    }
    LogicalPlan query = Scala.construct(Project.class, Scala.seq(values), insert.query());
    return Scala.copy(insert, Map.of("query", query, "userSpecifiedCols", Scala.seq(listed)));
  }

  /** {@code saveAsTable} in append mode. */
  private LogicalPlan appending(CreateTable save) {
    CatalogTable given = save.tableDesc();
    if (!spark.sessionState().catalog().tableExists(given.identifier())) {
      return save;
    }
    CatalogTable table = HiveStorage.table(spark, given.identifier());
    if (!takesColumns(table) || given.bucketSpec().isDefined()) {
      return save;
    }
    List<String> keys = HiveStorage.partitionKeys(given);
    if (!keys.isEmpty() && !keys.equals(HiveStorage.partitionKeys(table))) {
      throw new TulipException(
              "it is partitioned by %s, and not by %s"
                  .formatted(HiveStorage.partitionKeys(table), keys))
          .withRemedy("Leave out partitionBy")
          .in("table " + HiveStorage.nameOf(table));
    }
    return WritableTable.append(
        spark,
        table,
        new ExistingTarget(spark, table, Map.of(), false),
        save.query().get(),
        Scala.javaMap(given.storage().properties()));
  }

  private static void refuseIfTulip(LogicalPlan target) {
    if (target instanceof SubqueryAlias alias) {
      refuseIfTulip(alias.child());
    } else if (target instanceof HiveTableRelation relation
        && HiveStorage.hasTulipSerDe(relation.tableMeta().storage())) {
      throw new TulipException("its rows cannot be updated, merged or deleted one by one")
          .withRemedy("Write the table, or its partitions, again with INSERT OVERWRITE")
          .in("table " + HiveStorage.nameOf(relation.tableMeta()));
    }
  }
}
