package io.tulip.spark;

import io.tulip.spark.interop.Scala;
import io.tulip.spark.rows.TulipToRowExec;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Puts a {@link TulipToRowExec} wherever Spark turns the batches of a Tulip scan into rows. */
final class RowLoops extends ColumnarRule {
  static boolean isIn(SparkSession spark) {
    return Scala.list(Scala.call(spark.sessionState(), "columnarRules")).stream()
        .anyMatch(RowLoops.class::isInstance);
  }

  @Override
  public Rule<SparkPlan> postColumnarTransitions() {
    return new Replacement();
  }

  private static final class Replacement extends Rule<SparkPlan> {
    @Override
    public SparkPlan apply(SparkPlan plan) {
      return plan instanceof ColumnarToRowExec rows
              && rows.child() instanceof FileSourceScanExec scan
              && scan.relation().fileFormat() instanceof TulipFileFormat
          ? new TulipToRowExec(scan)
          : plan.mapChildren(this::apply);
    }
  }
}
