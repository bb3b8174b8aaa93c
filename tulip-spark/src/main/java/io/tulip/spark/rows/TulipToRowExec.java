package io.tulip.spark.rows;

import static java.util.Objects.requireNonNull;

import io.tulip.spark.interop.Scala;
import io.tulip.spark.interop.Scala212Operator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.immutable.Map;

/**
 * Spark's {@code ColumnarToRow} above a Tulip scan, except that its generated code is a {@link
 * RowLoop}. It wraps that operator, since Java cannot extend it.
 */
public final class TulipToRowExec extends SparkPlan implements CodegenSupport, Scala212Operator {
  private static final long serialVersionUID = 1;

  private final ColumnarToRowExec standard;
  private transient @Nullable CodegenSupport parent;

  public TulipToRowExec(SparkPlan scan) {
    standard = new ColumnarToRowExec(scan);
  }

  SparkPlan scan() {
    return standard.child();
  }

  @Override
  public String doProduce(CodegenContext context) {
    return new RowLoop(this, context).source();
  }

  /** For a plan that runs without generated code. */
  @Override
  public RDD<InternalRow> doExecute() {
    return standard.doExecute();
  }

  @Override
  public scala.collection.immutable.List<RDD<InternalRow>> inputRDDs() {
    return listOf("inputRDDs");
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return listOf("output");
  }

  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return listOf("outputOrdering");
  }

  @Override
  public Partitioning outputPartitioning() {
    return standard.outputPartitioning();
  }

  @Override
  public Map<String, SQLMetric> metrics() {
    return standard.metrics();
  }

  @Override
  public boolean canCheckLimitNotReached() {
    return true;
  }

  @Override
  public CodegenSupport parent() {
    return requireNonNull(parent);
  }

  @Override
  public void parent_$eq(CodegenSupport parent) {
    this.parent = parent;
  }

  @Override
  public scala.collection.immutable.List<SparkPlan> children() {
    return Scala.seq(List.of(scan()));
  }

  @Override
  public SparkPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq<SparkPlan> only) {
    return withNewChildrenInternal((IndexedSeq<SparkPlan>) only);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> only) {
    return new TulipToRowExec(Scala.<SparkPlan>list(only).get(0));
  }

  @Override
  public int productArity() {
    return 1;
  }

  @Override
  public Object productElement(int index) {
    return standard.productElement(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof TulipToRowExec;
  }

  /** Spark shares an exchange, or a subquery, only between equal plans. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TulipToRowExec same && standard.equals(same.standard);
  }

  @Override
  public int hashCode() {
    return standard.hashCode();
  }

  private <T> scala.collection.immutable.List<T> listOf(String method) {
    return Scala.seq(Scala.list(Scala.call(standard, method)));
  }
}
