package io.tulip.benchmarks;

import static java.util.Objects.requireNonNull;

import io.tulip.core.plan.Plan;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.View;
import io.tulip.serde.table.TableProperties;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Times what every task does before its first row: parse a table's history, and plan a read. */
final class LongHistory {
  private static final int COLUMNS = 2_000;
  private static final int VERSIONS = 200;
  private static final int WARM_UP_LAPS = 40;
  private static final int LAPS = 21;

  private LongHistory() {}

  static String report() {
    History history = evolve();
    double[] millis = new double[LAPS];
    for (int lap = -WARM_UP_LAPS; lap < LAPS; lap++) {
      // A new lineage each lap, so that no cache has seen the text.
      Map<String, String> properties = new HashMap<>(PropertyForm.write(history));
      String lineage = "#%08x".formatted(lap);
      properties.compute(
          PropertyForm.KEY, (key, text) -> requireNonNull(text).replaceFirst("#\\w+", lineage));
      long start = System.nanoTime();
      View view = new TableProperties(properties::get).view();
      if (Plan.of(view).row().children().size() != COLUMNS) {
        throw new IllegalStateException("the plan lacks columns");
      }
      millis[Math.max(0, lap)] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return String.format(
        Locale.ROOT,
        "Parse and plan %,d columns, %d versions and %,d IDs: %.1f ms (median of %d)",
        COLUMNS,
        history.version(),
        history.fields().fields().size(),
        millis[LAPS / 2],
        LAPS);
  }

  /** Each version retypes five columns and renames five. */
  private static History evolve() {
    String[] fields = new String[COLUMNS];
    Arrays.setAll(fields, i -> "c%d int comment 'Column %d'".formatted(i, i));
    History history = Evolution.start(schema(fields));
    for (int i = 0; history.version() < VERSIONS; ) {
      for (int change = 0; change < 5; change++, i += 2) {
        fields[i] = "c%d bigint".formatted(i);
        fields[i + 1] = "renamed%d int formerly c%d".formatted(i + 1, i + 1);
      }
      history = Evolution.LOSSY.apply(history, schema(fields));
    }
    return history;
  }

  private static LoggingSchema schema(String[] fields) {
    return LoggingSchema.parse("t {" + String.join(",", fields) + "}");
  }
}
