package io.tulip.spark.interop;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/** An operator as Scala 2.12 calls it. Implementing this has the compiler add these signatures. */
public interface Scala212Operator {
  Seq<SparkPlan> children();

  TreeNode<SparkPlan> withNewChildrenInternal(IndexedSeq<SparkPlan> children);

  Seq<Attribute> output();

  Seq<SortOrder> outputOrdering();

  Seq<RDD<InternalRow>> inputRDDs();
}
