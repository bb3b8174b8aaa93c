package io.tulip.it.spark;

import org.apache.spark.sql.SparkSession;

/** Awkward values of every type, which a Parquet table holds too. */
final class EveryType {
  static final String COLUMNS =
      """
      (id int, flag boolean, i8 tinyint, i16 smallint, i64 bigint, f float, d double,
       d1 decimal(1,0), d9 decimal(9,2), d18 decimal(18,18), d19 decimal(19,0), d38 decimal(38,10),
       s string, v varchar(5), c char(4), bin binary, day date, ts timestamp,
       a array<int>, m map<string,decimal(20,2)>, flags array<boolean>,
       st struct<day:date, ts:timestamp, c:char(3), deep:array<struct<x:double, y:map<int,array<string>>>>>)
      """;

  static final String ROWS =
      """
      SELECT 1, true, 127Y, 32767S, 9223372036854775807L, float('NaN'), double('Infinity'),
        9, 1234567.80, 0.999999999999999999, 9999999999999999999, 9999999999999999999999999999.9999999999,
        repeat('long ', 2000), '日本語', 'ab', X'00ff80', date'9999-12-31', timestamp'2021-03-14 02:30:00.123456',
        array(1, NULL, 3), map('Ab', NULL, 'k', 1.50), array(true, NULL, false),
        struct(date'1500-01-01', timestamp'1500-01-01 01:02:03.5', 'x', array(struct(1.5D, map(1, array('a', NULL))), NULL))
      UNION ALL SELECT 2, false, 0Y, 0S, 0L, float('-0.0'), double('-0.0'), 0, 0, 0, 0, 0,
        '', '', '', X'', date'1970-01-01', timestamp'1969-12-31 23:59:59.5',
        array(), map(), array(), struct(NULL, NULL, NULL, NULL)
      UNION ALL SELECT 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
        NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
      UNION ALL SELECT 4, true, -128Y, -32768S, -9223372036854775808L, 0.1F, double('NaN'),
        -9, -0.01, -0.000000000000000001, -1000000000000000000, -100.5,
        'short', 'abcde', 'abcd', X'7f', date'1500-01-01', timestamp'1000-03-01 00:00:00',
        array(NULL), map('', 0), array(false),
        struct(date'0001-01-01', timestamp'9999-12-31 23:59:59.999999', '語', array())
      """;

  private EveryType() {}

  static String parquetTwin(SparkSession spark) {
    spark.sql("CREATE TABLE IF NOT EXISTS every_type " + COLUMNS + " USING parquet");
    if (spark.table("every_type").isEmpty()) {
      spark.sql("INSERT INTO every_type " + ROWS);
    }
    return "every_type";
  }
}
