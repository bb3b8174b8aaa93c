package io.tulip.it.spark;

import java.util.List;

/** The same rows in the views {@code loop_tulip} and {@code loop_parquet}, and queries of them. */
final class LoopTwins {
  // Several batches in each file, of which some have no NULL, some a few, and some nothing else.
  private static final String ROWS =
      """
      SELECT id, n % 2 = 0 AS flag, tinyint(n % 128) AS i8, smallint(-n) AS i16, int(n) AS i32, n,
        float(n / 7) AS f, n / 3 AS d, CAST(n / 8 AS decimal(9,3)) AS small,
        CAST(n * 1e18 AS decimal(30,2)) AS big, concat('é', n % 5) AS kind, string(n) AS s,
        binary(string(n)) AS bin, date_from_unix_date(int(n)) AS day, timestamp_millis(n) AS ts,
        array(n, id) AS a, if(id % 3 > 0, named_struct('x', n), NULL) AS st,
        if(id % 11 > 0, map('k', n, string(id), id), NULL) AS m,
        array(NULL, named_struct('x', string(n), 'y', if(n > 9, array(n / 2), NULL))) AS deep,
        nullif(int(id / 5000), 1) AS p
      FROM (SELECT id, if(id % 5000 < 1500 OR id % 5000 < 3000 AND id % 7 > 0, id, NULL) AS n
            FROM range(0, 10000, 1, 1))
      """;

  private LoopTwins() {}

  static void create() {
    if (Route.COLUMNAR.spark().catalog().tableExists("loop_parquet")) {
      return;
    }
    for (String format : List.of("tulip", "parquet")) {
      String place = TestSpark.newDirectory().resolve("rows").toString();
      Route.COLUMNAR.sql(ROWS).write().format(format).partitionBy("p").save(place);
      Route.COLUMNAR
          .spark()
          .read()
          .format(format)
          .load(place)
          .createOrReplaceTempView("loop_" + format);
    }
  }

  /** In each, {@code %s} is one of the views. */
  static List<String> queries() {
    return List.of(
        "TABLE %s",
        "SELECT s, small, p FROM %s WHERE id %% 1024 IN (0, 1023) OR kind = 'é3'",
        "SELECT kind, flag, p, max(s), max(small), sum(n), count(f), min(i8) FROM %s GROUP BY ALL",
        "SELECT n, i32, d, count(*), hash(n, f, day) FROM %s GROUP BY n, i32, d, f, day",
        "SELECT a.id, b.s FROM %1$s a LEFT JOIN %1$s b ON a.n = b.n + 1",
        "SELECT id, explode(a) FROM %s",
        "SELECT st.x, m['k'], map_entries(m), reverse(a), deep[1].y, to_json(deep) FROM %s",
        "SELECT max(a), min(st), max(deep), max_by(m, n), sum(hash(deep, st, a)) FROM %s",
        "SELECT filter(deep, e -> e.y IS NULL), map_filter(m, (k, v) -> v > 9), inline(deep) FROM %s",
        "SELECT st.x, m FROM %s WHERE hash(id) %% 3000 = 0",
        "SELECT id, n FROM (SELECT * FROM %s WHERE p = 0 LIMIT 2000)");
  }
}
