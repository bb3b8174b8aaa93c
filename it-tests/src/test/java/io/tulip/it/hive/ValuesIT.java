package io.tulip.it.hive;

import static io.tulip.core.testing.Values.list;
import static io.tulip.core.testing.Values.map;
import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Values that formats are known to confuse with one another. */
class ValuesIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  @Test
  void zerosEmptyValuesAndNullsStayThemselves() {
    hive.create("zeros", "t v1 {1: n int, 2: b boolean, 3: s string, 4: x double, 5: f float}");
    hive.execute(
        """
        INSERT INTO zeros PARTITION (p = '1')
        SELECT n, b, s, CAST(x AS double), CAST(x AS float)
        FROM (SELECT stack(5, 0, false, '', '0.0', NULL, NULL, NULL, NULL, 1, true, 'NULL', 'NaN',
                              2, true, ' ', '-Infinity', 3, true, 'x', '-0.0') AS (n, b, s, x)) given""");

    hive.query("SELECT n, b, s, x, f FROM zeros")
        .returns(
            "0|false||0.0|0.0",
            "NULL|NULL|NULL|NULL|NULL",
            "1|true|NULL|NaN|NaN",
            "2|true| |-Infinity|-Infinity",
            "3|true|x|-0.0|-0.0");
    hive.query("SELECT n FROM zeros WHERE (n = 0 AND NOT b AND s = '') OR s IS NULL OR x < -1")
        .returns("0", "NULL", "2");
  }

  @Test
  void nullsInsideContainersAndEmptyContainersStayThemselves() {
    String history =
        "t v1 {1: a array<int>, 2: m map<string, int>, 3: s struct<1: x int, 2: y string>}";
    hive.create("holes", history)
        .add(
            "given",
            history,
            row(list(1, null, 3), map("k", null), row(null, null)),
            row(list(), map(), row(0, "")),
            row(null, null, null));
    hive.execute("INSERT INTO holes PARTITION (p = 'copied') SELECT a, m, s FROM holes");

    hive.query("SELECT a, m, s FROM holes WHERE p = 'copied'")
        .returns(
            "[1,null,3]|{\"k\":null}|{\"x\":null,\"y\":null}",
            "[]|{}|{\"x\":0,\"y\":\"\"}",
            "NULL|NULL|NULL");
  }

  @Test
  void namesIgnoreCaseAtAnyDepthAndMapKeysKeepIt() {
    String history =
        "t v1 {1: userId int, 2: Geo struct<1: Home struct<1: zipCode int>>, 3: m map<string, int>}";
    hive.create("cased", history).add("1", history, row(1, row(row(2)), map("Ab", 3)));

    hive.query("SELECT userid, GEO.home.ZIPCODE, m, m['Ab'], m['ab'] FROM cased WHERE USERID = 1")
        .returns("1|2|{\"Ab\":3}|3|NULL");
  }

  @Test
  void datesAndTimesAreTheSameInEveryZone() {
    hive.create("times", "t v1 {1: ts timestamp, 2: dt date}");
    String[] rows = {
      // New York skips the first, and the Julian calendar differs on the last two.
      "2021-03-14 02:30:00.123456789|2021-03-14",
      "1969-12-31 23:59:59.5|1969-12-31",
      "9999-12-31 23:59:59.999999999|9999-12-31",
      "1500-01-01 00:00:00|1500-01-01",
      "1582-10-10 12:00:00|1582-10-10"
    };
    String values =
        Stream.of(rows).map(row -> "('" + row.replace("|", "', '") + "')").collect(joining(", "));

    inZone(
        "America/New_York",
        () -> hive.execute("INSERT INTO times PARTITION (p = '1') VALUES " + values));
    inZone("Asia/Kolkata", () -> hive.query("SELECT ts, dt FROM times").returns(rows));
    inZone(
        "America/Los_Angeles",
        () -> {
          hive.query("INSERT INTO times PARTITION (p = '2') SELECT ts, dt FROM times")
              .in(VECTORIZED)
              .with("hive.stats.column.autogather", false)
              .run();
          hive.query("SELECT ts, dt FROM times WHERE p = '2'").returns(rows);
        });
  }

  @Test
  void aValueThatItsColumnCannotHoldIsRefused() {
    hive.create("narrow", "t v1 {1: ts timestamp(3), 2: a array<int not null>}");
    String insert = "INSERT INTO narrow PARTITION (p = '1') SELECT ";

    assertThat(hive.failure(insert + "TIMESTAMP '2020-01-01 00:00:00.0001', array(1)"))
        .contains("column ts is a timestamp(3)");
    assertThat(hive.failure(insert + "NULL, array(1, NULL)"))
        .contains("column a is given a NULL element");
  }

  private static void inZone(String zone, Runnable action) {
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      action.run();
    } finally {
      TimeZone.setDefault(original);
    }
  }
}
