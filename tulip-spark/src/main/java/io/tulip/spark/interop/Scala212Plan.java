package io.tulip.spark.interop;

import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * A logical plan as Scala 2.12 calls it. Implementing this has the compiler add these signatures.
 */
public interface Scala212Plan {
  Seq<LogicalPlan> children();

  TreeNode<LogicalPlan> withNewChildrenInternal(IndexedSeq<LogicalPlan> children);

  Seq<Attribute> output();
}
