package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The ways in which Hive reads a table, each with its own path through Tulip. */
enum Mode {
  /** Rows, in the server itself. Only a plain selection can be fetched. */
  FETCH,
  /** Rows, in Tez tasks. */
  ROW,
  /** Batches, in Tez tasks. */
  VECTORIZED;

  private static final Pattern VERTEX = Pattern.compile("(?m)^ +(?=(Map|Reducer) \\d+ *$)");

  Map<String, String> settings() {
    return Map.of(
        "hive.fetch.task.conversion",
        this == FETCH ? "more" : "none",
        "hive.vectorized.execution.enabled",
        String.valueOf(this == VECTORIZED),
        "hive.compute.query.using.stats",
        "false",
        "hive.explain.user",
        "false");
  }

  /** Settings only ask for a mode. The plan tells whether Hive fell back to another. */
  void assertUsedBy(String plan) {
    List<String> scans =
        VERTEX.splitAsStream(plan).filter(vertex -> vertex.startsWith("Map ")).toList();
    assertThat(plan).contains("TableScan");
    if (this == FETCH) {
      assertThat(scans).as("tasks of a fetch").isEmpty();
    } else {
      assertThat(scans)
          .as("scans in %s mode", this)
          .isNotEmpty()
          .allMatch(scan -> scan.contains("Execution mode: vectorized") == (this == VECTORIZED));
    }
  }
}
