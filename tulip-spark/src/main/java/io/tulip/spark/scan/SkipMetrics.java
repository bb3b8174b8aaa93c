package io.tulip.spark.scan;

import com.codahale.metrics.MetricRegistry;
import io.tulip.serde.row.SkipCounters;
import io.tulip.serde.row.SkipLog;
import java.lang.ref.WeakReference;
import org.apache.spark.SparkEnv;
import org.apache.spark.metrics.source.Source;

/**
 * Counts what is skipped in each executor's metrics. An accumulator would not do: the SerDe runs
 * none of Tulip's code on the driver that could make one.
 */
public final class SkipMetrics implements SkipCounters {
  // Hive loads this service from the same jar.
  private static final boolean HAS_SPARK =
      SkipMetrics.class.getResource("/org/apache/spark/SparkEnv.class") != null;

  @Override
  public void add(String counter, long amount) {
    if (HAS_SPARK) {
      Metrics.add(counter, amount);
    }
  }

  /** Apart, so that it is linked only where Spark is. */
  private record Metrics(MetricRegistry metricRegistry) implements Source {
    private static final Metrics INSTANCE = new Metrics(new MetricRegistry());
    private static volatile WeakReference<SparkEnv> registeredWith = new WeakReference<>(null);

    static void add(String counter, long amount) {
      SparkEnv spark = SparkEnv.get();
      if (spark != null && registeredWith.get() != spark) {
        register(spark);
      }
      INSTANCE.metricRegistry.counter(counter).inc(amount);
    }

    private static synchronized void register(SparkEnv spark) {
      if (registeredWith.get() != spark) {
        // Spark takes the counters that a source has now, and no later ones.
        SkipLog.COUNTERS.forEach(INSTANCE.metricRegistry::counter);
        spark.metricsSystem().registerSource(INSTANCE);
        registeredWith = new WeakReference<>(spark);
      }
    }

    @Override
    public String sourceName() {
      return SkipLog.GROUP;
    }
  }
}
