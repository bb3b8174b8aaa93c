package io.tulip.spark;

import io.tulip.spark.catalog.StoredAsTulip;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * For {@code spark.sql.extensions}: columnar scans of Tulip tables, and {@code STORED AS TULIP}.
 */
public final class TulipExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectParser((spark, parser) -> StoredAsTulip.around(parser));
    // By then filters and projections have reached the scans, and no partition is pruned yet.
    extensions.injectPreCBORule(ColumnarScans::new);
    extensions.injectPreCBORule(spark -> new NestedPruning());
    extensions.injectCheckRule(spark -> plan -> joinSafeguards(spark));
    extensions.injectColumnar(spark -> new RowLoops());
    return BoxedUnit.UNIT;
  }

  /** They run last in the optimizer, where only a session that is already built can add a rule. */
  private static BoxedUnit joinSafeguards(SparkSession spark) {
    Safeguards.join(spark);
    return BoxedUnit.UNIT;
  }
}
