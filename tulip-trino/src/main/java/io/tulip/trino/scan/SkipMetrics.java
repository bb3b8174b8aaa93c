package io.tulip.trino.scan;

import io.airlift.log.Logger;
import io.trino.plugin.base.metrics.LongCount;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.metrics.Metric;
import io.trino.spi.metrics.Metrics;
import io.tulip.core.CorruptDataException;
import io.tulip.core.plan.Skipped;
import java.util.HashMap;
import java.util.Map;

/** Counts what a reader skips, for EXPLAIN ANALYZE VERBOSE, and logs damage. */
final class SkipMetrics implements Skipped {
  private static final Logger LOG = Logger.get(SkipMetrics.class);

  private final SchemaTableName table;
  private final Map<String, Long> counts = new HashMap<>();
  private boolean hasNewDamage;

  SkipMetrics(SchemaTableName table) {
    this.table = table;
  }

  @Override
  public void unknownId(String structPath, int id, long values) {
    count("unknownIdValues", values);
  }

  @Override
  public void block(long unreadBytes) {
    count("skippedBlocks", 1);
    count("skippedBytes", unreadBytes);
  }

  @Override
  public void corrupt(CorruptDataException cause, long rows) {
    count("corruptRows", rows);
    hasNewDamage = true;
    LOG.warn("Skipping %d corrupt row(s) of %s: %s", rows, table, cause.getMessage());
  }

  /** Whether damage was skipped since the last call. */
  boolean takeNewDamage() {
    boolean had = hasNewDamage;
    hasNewDamage = false;
    return had;
  }

  Metrics metrics() {
    Map<String, Metric<?>> metrics = new HashMap<>();
    counts.forEach((name, count) -> metrics.put(name, new LongCount(count)));
    return new Metrics(metrics);
  }

  private void count(String name, long amount) {
    counts.merge(name, amount, Long::sum);
  }
}
