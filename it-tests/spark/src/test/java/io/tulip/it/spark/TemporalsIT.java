package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The SerDe's dates and timestamps pass through java.sql's calendar and the JVM's zone. */
class TemporalsIT {
  private static final String HISTORY =
      "t v1 { 1: day date, 2: ts timestamp(6), 3: inner struct<1: day date, 2: ts timestamp> }";

  // Steps of a prime number of days from 1 BC on, and the hours around changes of the clock.
  private static final String VALUES =
      """
      SELECT day, ts, struct(day, ts) AS inner FROM (
        SELECT date_add(date'0000-01-01', int(id * 397)) AS day,
          timestamp_micros(-62167219200000000 + id * 34300812345678) AS ts FROM range(2000)
        UNION ALL SELECT date_add(date(start), int(id - 48)), start + make_dt_interval(0, 0, id * 31)
        FROM range(96), (SELECT timestamp(explode) AS start FROM explode(array(
          '1582-12-30', '1883-11-19 06:00', '1899-12-31', '1900-01-02', '1969-12-31', '2021-03-14', '2021-11-07')) t(explode)))
      """;

  @Test
  void whatTheSerDeWritesIsStoredAsItIs() {
    Table.withHistory(HISTORY).insert(VALUES).shows("TABLE %s", expected());
  }

  @Test
  void whatTheFileFormatWritesIsReadAsItIs() {
    Table.withHistory(HISTORY).add(HISTORY, VALUES).shows("TABLE %s", expected());
  }

  @Test
  void theDaysThatTheJulianCalendarLacksNeedTheExtension() {
    Table table = Table.withHistory(HISTORY).add(HISTORY, "SELECT date'1582-10-10' AS day");
    assertThat(Route.COLUMNAR.rows("SELECT day FROM %s WHERE day = date'1582-10-10'", table))
        .containsExactly("1582-10-10");
    assertThatThrownBy(() -> Route.SERDE.rows("SELECT day FROM %s", table))
        .hasStackTraceContaining("which has no 1582-10-10; set spark.sql.extensions");
  }

  @Test
  void suchADayIsInsertedAsItIs() {
    Table table =
        Table.withHistory("t v1 { 1: day date }")
            .insert("VALUES (date'1582-10-10'), (date'1582-10-15')");

    assertThat(Route.COLUMNAR.rows("TABLE %s", table)).containsExactly("1582-10-10", "1582-10-15");
  }

  @ParameterizedTest
  @CsvSource({
    "1582-10-10 20:00:00, which has no 1582-10-10",
    "1883-11-18 19:55:00, America/Los_Angeles had 1883-11-18T12:02:02 twice",
    "1883-11-18 20:02:02, America/Los_Angeles had 1883-11-18T12:02:02 twice"
  })
  void aTimestampThatSparkCannotPassToASerDeIsRefused(String utc, String onReading) {
    String value = "timestamp'" + utc + "Z'";
    Table table = Table.withHistory("t v1 { 1: ts timestamp }");
    assertThatThrownBy(() -> table.insert("SELECT " + value))
        .hasStackTraceContaining("may have been moved; write it with format(\"tulip\")");

    table.add("t v1 { 1: ts timestamp }", "SELECT " + value + " AS ts");
    assertThat(Route.COLUMNAR.rows("SELECT ts = %s FROM %s", value, table)).containsExactly("true");
    assertThatThrownBy(() -> Route.SERDE.rows("TABLE " + table)).hasStackTraceContaining(onReading);
  }

  @Test
  void millisecondsAreKeptAndAFinerTimeIsRefused() {
    String history = "t v1 { 1: ts timestamp(3) }";
    Table table = Table.withHistory(history).add(history, "SELECT timestamp_millis(-1500) AS ts");
    table
        .insert("SELECT timestamp_millis(1)")
        .shows("SELECT unix_micros(ts) FROM %s", "-1500000", "1000");
    String refusal = "column ts is a timestamp(3), which cannot hold 1970-01-01T00:00:00.000001";
    assertThatThrownBy(() -> table.add(history, "SELECT timestamp_micros(1) AS ts"))
        .hasStackTraceContaining(refusal);
    assertThatThrownBy(() -> table.insert("SELECT timestamp_micros(1)"))
        .hasStackTraceContaining(refusal);
  }

  @Test
  void sparkRefusesAHiveTableWithAZonelessTimestamp() {
    assertThatThrownBy(() -> Table.withColumns("(ts timestamp_ntz)"))
        .hasStackTraceContaining("timestamp_ntz");
  }

  private static String[] expected() {
    return TestSpark.rows(Route.SERDE.sql(VALUES)).toArray(String[]::new);
  }
}
