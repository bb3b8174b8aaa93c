package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The SQL functions, on Spark's Hive 2.3 classes. */
class FunctionsIT {
  private static final String V1 =
      "'t v1 { 1: n int, 2: geo struct<1: city string, 2: day date>, 3: at timestamp(6), 4: prices array<decimal(4,2)> }'";
  private static final String V2 =
      "'t v2 { 1: n int until 2, 5: total bigint since 2 from 1, 2: geo struct<1: city string, 2: day date>, 3: at timestamp(6), 4: prices array<decimal(4,2)> }'";

  @BeforeAll
  static void registerAndFillAQueue() {
    Map.of(
            "to_tulip",
            "ToTulip",
            "from_tulip",
            "FromTulip",
            "tulip_get",
            "TulipGet",
            "tulip_json",
            "TulipJson",
            "tulip_meta",
            "TulipMeta",
            "tulip_valid",
            "TulipValid")
        .forEach(
            (name, type) ->
                Route.SERDE.sql("CREATE TEMPORARY FUNCTION %s AS 'io.tulip.udf.%s'", name, type));
    Route.SERDE.sql(
        """
        CREATE TABLE queue USING parquet AS SELECT id, to_tulip(named_struct(
          'geo', named_struct('day', date'1500-01-02', 'city', 'Oslo'), 'n', int(id),
          'at', timestamp'2021-03-14 02:30:00.5', 'prices', array(1.50, NULL)), %s) AS value
        FROM range(2)""",
        V1);
  }

  @Test
  void aRowWrittenByNameIsReadAtALaterVersion() {
    assertThat(rows("SELECT from_tulip(value, " + V2 + ") FROM queue"))
        .containsExactly(
            "{0, {Oslo, 1500-01-02}, 2021-03-14 02:30:00.5, [1.50, null]}",
            "{1, {Oslo, 1500-01-02}, 2021-03-14 02:30:00.5, [1.50, null]}");
    assertThat(
            rows(
                "SELECT tulip_get(value, '2.1'), tulip_get(value, '2.2', 'date'), tulip_valid(value) FROM queue WHERE id = 1"))
        .containsExactly("Oslo|1500-01-02|true");
  }

  @Test
  void jsonAndMetadataNeedNoHistory() {
    assertThat(
            rows(
                "SELECT tulip_json(X'151400'), tulip_json(X'151400', 't v1 { 1: n int }'), tulip_meta(X'0cfeff033801770000').host"))
        .containsExactly("{\"1\":10}|{\"n\":10}|w");
  }

  @Test
  void nullGivesNullAndDamageIsAnError() {
    assertThat(
            rows(
                "SELECT to_tulip(NULL, %1$s), from_tulip(NULL, %1$s), tulip_meta(binary(NULL)), tulip_valid(X'15')"
                    .formatted(V1)))
        .containsExactly("null|null|null|false");
    assertThatThrownBy(() -> rows("SELECT from_tulip(X'15', " + V1 + ")"))
        .hasStackTraceContaining("field n is malformed");
  }

  private static List<String> rows(String sql) {
    return TestSpark.rows(Route.SERDE.sql(sql));
  }
}
