package io.tulip.spark;

import io.tulip.spark.interop.Scala;
import io.tulip.spark.rows.Internals;
import io.tulip.spark.rows.TulipToRowExec;
import java.util.Arrays;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.StructType;

/** Puts a {@link TulipToRowExec} wherever Spark turns the batches of a Tulip scan into rows. */
final class RowLoops extends ColumnarRule {
  static boolean runIn(SparkSession spark) {
    return Internals.areAllowedIn(spark)
        && Scala.list(Scala.call(spark.sessionState(), "columnarRules")).stream()
            .anyMatch(RowLoops.class::isInstance);
  }

  /** Spark's own views of a batch's nested values give some of its functions 0 for a NULL. */
  static boolean areNeededFor(StructType batches) {
    return !Arrays.stream(batches.fields())
        .allMatch(field -> field.dataType() instanceof AtomicType);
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
              && takesLoop(scan)
          ? new TulipToRowExec(scan)
          : plan.mapChildren(this::apply);
    }

    /** A scan may have chosen batches before the setting was turned off. */
    private static boolean takesLoop(FileSourceScanExec scan) {
      return Internals.areAllowedIn(scan.relation().sparkSession()) || areNeededFor(scan.schema());
    }
  }
}
