package io.tulip.spark;

import io.tulip.core.Internal;
import io.tulip.serde.EngineSetup;
import io.tulip.spark.catalog.TableNotes;

/** Gives the session that is using the SerDe its {@link Safeguards} and {@link TableNotes}. */
@Internal
public final class SparkSetup extends EngineSetup {
  // Hive loads this service from the same jar.
  private static final boolean HAS_SPARK =
      SparkSetup.class.getResource("/org/apache/spark/sql/SparkSession.class") != null;

  @Override
  protected void run() {
    if (HAS_SPARK) {
      Safeguards.joinSession().ifPresent(TableNotes::keepFor);
    }
  }
}
