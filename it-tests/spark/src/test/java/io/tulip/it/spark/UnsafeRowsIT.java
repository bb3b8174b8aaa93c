package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark hashes and compares rows by their bytes, so a scan's must be the ones it would make. */
class UnsafeRowsIT {
  private static final List<String> SCALARS =
      List.of(
          "%s > 0",
          "tinyint(%s %% 128)",
          "smallint(%s %% 32768)",
          "%s",
          "xxhash64(%s)",
          "float(%s / 7)",
          "%s / 3",
          "CAST(%s %% 100000 / 8 AS decimal(9,3))",
          "CAST(rpad(%s, 12 + pmod(%<s, 25), '9') AS decimal(38,0))",
          "CAST(%s %% 300 AS decimal(19,0))",
          "left(concat('é', md5(string(%s))), pmod(%<s, 20))",
          "unhex(left(md5(string(%s)), pmod(%<s, 20)))",
          "date_from_unix_date(%s %% 9999)",
          "timestamp_millis(%s)");

  @ParameterizedTest
  @CsvSource({"1, 12, 2", "2, 12, 2", "3, 5, 3", "4, 64, 0", "5, 130, 0"})
  void randomRowsHaveTheBytesOfAParquetTwins(long seed, int columns, int depth) {
    Random random = new Random(seed);
    assertSameBytes(
        "SELECT %s FROM range(0, 1300, 1, 1)"
            .formatted(list(columns, i -> value(random, "id", depth) + " AS c" + i)));
  }

  @Test
  void longArraysAndRowsLargerThanARun() {
    assertSameBytes(
        """
        SELECT repeat('x', if(id % 9 = 4, 50001, 3)) AS s, named_struct('nothing', int(NULL)) AS st,
          transform(sequence(0, int(id)), i -> nullif(i, 64)) AS a,
          transform(sequence(0, int(id)), i -> string(nullif(i % 70, 63))) AS b
        FROM range(0, 200, 1, 1)
        """);
  }

  @Test
  void partitionValuesOfEachKindStandBesideTheColumns() {
    assertSameBytes(
        """
        SELECT array(id) AS a, int(-n) AS i, concat('é', n) AS s, CAST(n * 1e25 AS decimal(26,0)) AS big
        FROM (SELECT id, nullif(id % 3, 0) AS n FROM range(0, 10, 1, 1))
        """,
        "i", "s", "big");
  }

  @Test
  void twoSplitsThatAreOpenInOneTaskKeepTheirRows() {
    String place = TestSpark.newDirectory().resolve("rows").toString();
    Route.SERDE
        .sql("SELECT id, array(id) a FROM range(0, 6, 1, 2)")
        .write()
        .format("tulip")
        .save(place);
    JavaRDD<Row> rows = Route.SERDE.spark().read().format("tulip").load(place).javaRDD();

    assertThat(rows.getNumPartitions()).isEqualTo(2);
    assertThat(
            rows.cartesian(rows).map(pair -> 6 * pair._1.getLong(0) + pair._2.getLong(0)).collect())
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 36).boxed().toList());
  }

  private static void assertSameBytes(String query, String... partitions) {
    Dataset<Row> source = Route.COLUMNAR.sql(query);
    String tulip = TestSpark.newDirectory().resolve("rows").toString();
    String parquet = TestSpark.newDirectory().resolve("rows").toString();
    source.write().partitionBy(partitions).parquet(parquet);
    Dataset<Row> twin = Route.COLUMNAR.spark().read().parquet(parquet);
    twin.write().partitionBy(partitions).format("tulip").save(tulip);

    List<String> expected = bytes(twin);
    for (Route route : Route.values()) {
      assertThat(bytes(route.spark().read().format("tulip").load(tulip)))
          .as("%s by %s", query, route)
          .isNotEmpty()
          .isEqualTo(expected);
    }
    Route.COLUMNAR.with(
        FallbackIT.NO_INTERNALS,
        () ->
            assertThat(bytes(Route.COLUMNAR.spark().read().format("tulip").load(tulip)))
                .as("%s by Spark's own code", query)
                .isEqualTo(expected));
  }

  private static List<String> bytes(Dataset<Row> scan) {
    return scan
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .map(row -> HexFormat.of().formatHex(((UnsafeRow) row).getBytes()))
        .collect()
        .stream()
        .sorted()
        .toList();
  }

  /** An expression of a random type, whose value and share of NULLs follow from its inputs. */
  private static String value(Random random, String inputs, int depth) {
    String hash = "hash(%s, %d)".formatted(inputs, random.nextInt(1000));
    String element = "e" + depth;
    String some = "slice(sequence(1, 4), 1, pmod(%s, 5))".formatted(hash);
    String value =
        switch (depth == 0 ? -1 : random.nextInt(5)) {
          case 0 ->
              "named_struct(%s)"
                  .formatted(
                      list(
                          1 + random.nextInt(5),
                          i -> "'f" + i + "', " + value(random, inputs, depth - 1)));
          case 1 ->
              "transform(%s, %s -> %s)"
                  .formatted(some, element, value(random, inputs + ", " + element, depth - 1));
          case 2 ->
              "map_from_entries(transform(%1$s, %2$s -> struct(%3$s(%2$s), %4$s)))"
                  .formatted(
                      some,
                      element,
                      random.nextBoolean() ? "string" : "smallint",
                      value(random, inputs + ", " + element, depth - 1));
          default -> SCALARS.get(random.nextInt(SCALARS.size())).formatted(hash);
        };
    return "if(pmod(hash(%s), 10) < %d, NULL, %s)"
        .formatted(hash, List.of(0, 1, 5, 9).get(random.nextInt(4)), value);
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
  }
}
