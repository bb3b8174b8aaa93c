package io.tulip.spark.catalog;

import io.tulip.spark.interop.Expressions;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.TableTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Shows a table's local times as {@code TIMESTAMP_NTZ}, which the metastore cannot spell. */
public final class LocalTimeColumns extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scala.rewriting(
            node ->
                (node instanceof HiveTableRelation scan
                        && HiveStorage.hasTulipSerDe(scan.tableMeta().storage()))
                    ? retyped(scan, HiveStorage.shownSchema(scan.tableMeta()))
                    : node));
  }

  /** For a scan that stays on the SerDe, which gives the instants that show the same digits. */
  public static LogicalPlan throughSerDe(HiveTableRelation scan, String zone) {
    StructType stored = TableTypes.stored(scan.tableMeta().schema());
    if (!HiveStorage.hasTulipSerDe(scan.tableMeta().storage())
        || stored.equals(scan.tableMeta().schema())) {
      return scan;
    }
    List<Attribute> read = new ArrayList<>();
    List<NamedExpression> given = new ArrayList<>();
    for (AttributeReference column : dataColumns(scan)) {
      DataType type = stored.fields()[read.size()].dataType();
      if (type.equals(column.dataType())) {
        read.add(column);
        given.add(column);
        continue;
      }
      AttributeReference instants = column.withDataType(type).newInstance();
      read.add(instants);
      Expression digits = Expressions.cast(instants, column.dataType(), zone);
      given.add(Expressions.named(digits, column.name(), column.exprId()));
    }
    given.addAll(Scala.list(Scala.call(scan, "partitionCols")));
    return Scala.construct(Project.class, Scala.seq(given), copy(scan, stored, read));
  }

  private static HiveTableRelation retyped(HiveTableRelation scan, StructType schema) {
    List<AttributeReference> columns = dataColumns(scan);
    List<AttributeReference> retyped =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).withDataType(schema.fields()[i].dataType()))
            .toList();
    return retyped.equals(columns) ? scan : copy(scan, schema, retyped);
  }

  private static HiveTableRelation copy(
      HiveTableRelation scan, StructType schema, List<? extends Attribute> columns) {
    return Scala.copy(
        scan,
        Map.of(
            "tableMeta",
            Scala.copy(scan.tableMeta(), Map.of("schema", schema)),
            "dataCols",
            Scala.seq(columns)));
  }

  private static List<AttributeReference> dataColumns(HiveTableRelation scan) {
    return List.copyOf(Scala.list(Scala.call(scan, "dataCols")));
  }
}
