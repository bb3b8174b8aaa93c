package io.tulip.spark.ddl;

import io.tulip.spark.interop.Scala;
import io.tulip.spark.interop.Scala212Plan;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.collection.IndexedSeq;

/**
 * Keeps a statement from seeing its table. Spark would refuse it in the very round in which it
 * found a Hive table, before an extension's rules had their turn.
 */
final class HeldTable extends LogicalPlan implements Scala212Plan {
  final LogicalPlan table;

  HeldTable(LogicalPlan table) {
    this.table = table;
  }

  @Override
  public boolean resolved() {
    return false;
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Scala.seq(List.of());
  }

  @Override
  public scala.collection.immutable.List<LogicalPlan> children() {
    return Scala.seq(List.of(table));
  }

  @Override
  public LogicalPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<LogicalPlan> only) {
    return withNewChildrenInternal((IndexedSeq<LogicalPlan>) only);
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> only) {
    return new HeldTable(Scala.<LogicalPlan>list(only).get(0));
  }

  @Override
  public int productArity() {
    return 1;
  }

  @Override
  public Object productElement(int index) {
    return table;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof HeldTable;
  }
}
