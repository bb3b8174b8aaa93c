package io.tulip.it.hive;

import static io.tulip.it.hive.Mode.ROW;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A statement that is run in each of some modes, once its plan has proved the mode. */
record Query(TestHive hive, String sql, List<Mode> modes, Map<String, String> settings) {
  Query in(Mode... only) {
    return new Query(hive, sql, List.of(only), settings);
  }

  /** For what Hive cannot fetch: joins, aggregates and writes. */
  Query inTasks() {
    return in(ROW, VECTORIZED);
  }

  Query with(String key, Object value) {
    Map<String, String> more = new HashMap<>(settings);
    more.put(key, value.toString());
    return new Query(hive, sql, modes, more);
  }

  /** Expects these rows, in any order. */
  void returns(String... rows) {
    returns(List.of(rows));
  }

  void returns(List<String> rows) {
    modes.forEach(mode -> assertRows(mode, rows.stream().sorted().toList()));
  }

  /** Expects what an oracle returns in the same mode, which must not be nothing. */
  void returnsSameAs(Query oracle) {
    for (Mode mode : modes) {
      List<String> expected = oracle.rows(mode);
      assertThat(expected).as(oracle.sql).isNotEmpty();
      assertRows(mode, expected);
    }
  }

  /** Expects an error whose message has all of these parts. */
  void failsWith(String... parts) {
    for (Mode mode : modes) {
      assertThat(hive.failure(sql, provenSettings(mode))).as("%s: %s", mode, sql).contains(parts);
    }
  }

  /** Runs a statement that writes, once in each mode. */
  void run() {
    modes.forEach(this::rows);
  }

  /** The rows, sorted as text. */
  List<String> rows(Mode mode) {
    return hive.run(sql, provenSettings(mode)).stream().sorted().toList();
  }

  String plan(Mode mode) {
    return String.join("\n", hive.run("EXPLAIN VECTORIZATION " + sql, settingsIn(mode)));
  }

  private void assertRows(Mode mode, List<String> expected) {
    List<String> actual = rows(mode);
    // From the first difference on, since a result may have thousands of long rows.
    int from = Math.max(0, Arrays.mismatch(actual.toArray(), expected.toArray()));
    assertThat(actual.stream().skip(from).limit(3).toList())
        .as("%s: %s %s, from row %d", mode, sql, settings, from)
        .isEqualTo(expected.stream().skip(from).limit(3).toList());
  }

  private Map<String, String> provenSettings(Mode mode) {
    mode.assertUsedBy(plan(mode));
    return settingsIn(mode);
  }

  private Map<String, String> settingsIn(Mode mode) {
    Map<String, String> all = new HashMap<>(mode.settings());
    all.putAll(settings);
    return all;
  }
}
