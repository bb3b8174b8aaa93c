package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.assertSameAsTwin;
import static io.tulip.it.trino.Engines.hive;
import static io.tulip.it.trino.Engines.refusal;
import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Conditions, joins and orders on many small blocks of two versions, against an ORC twin. */
class SearchIT {
  private static final long SEED = Long.getLong("tulip.seed", 21);
  private static final int ROWS = 24_000;
  private static final int BLOCK_ROWS = 1_000;
  private static final String LOCAL = " attributes(zone = 'local')";
  private static final String SHARED =
      "1: n int, 2: request string, 3: agent string, 4: ratio double, 5: day date, 6: ts timestamp"
          + LOCAL
          + ", 7: price decimal(20,2), 8: pad char(3), 9: origin struct<1: seq bigint, 2: text string>, 10: tags array<string>, ";
  private static final History OLD =
      History.parse("log #0000beef v1 { " + SHARED + "11: status int }");
  private static final History NEW =
      History.parse(
          "log #0000beef v2 { "
              + SHARED
              + "11: status int until 2, 12: code string since 2 from 11, 13: late smallint since 2 }");
  private static final String DIGEST =
      "SELECT count(*), to_hex(checksum(ROW(n, request, agent, origin, tags, code, price))) FROM {} WHERE ";

  @BeforeAll
  static void write() throws Exception {
    Path directory = Engines.createTable("log", NEW, "PARTITIONED BY (part int)");
    Random random = new Random(SEED);
    Engines.write(
        directory.resolve("part=1/rows"),
        OLD,
        BLOCK_ROWS,
        IntStream.range(0, ROWS / 2).mapToObj(n -> row(n, random)));
    // One block of several pages, which share its dictionaries.
    Engines.write(
        directory.resolve("part=2/rows"),
        NEW,
        ROWS,
        IntStream.range(ROWS / 2, ROWS).mapToObj(n -> row(n, random)));
    hive("ALTER TABLE log ADD PARTITION (part=1) PARTITION (part=2)");
    hive("CREATE TABLE log_orc STORED AS ORC AS SELECT * FROM log");
  }

  @Test
  void randomConditionsFindTheTwinsRows() {
    Random random = new Random(SEED);
    int found = 0;
    for (int trial = 0; trial < 60; trial++) {
      String condition =
          test(random)
              + (random.nextBoolean()
                  ? ""
                  : (random.nextBoolean() ? " AND " : " OR ") + test(random));
      found += assertSameAsTwin("log", DIGEST + condition).get(0).startsWith("0|") ? 0 : 1;
    }
    assertThat(found).isGreaterThan(30);
  }

  @Test
  void theFirstRowsAreTheTwins() {
    for (String key : List.of("ts", "code", "late", "origin.seq", "ratio", "pad")) {
      for (String order : List.of("DESC", "ASC NULLS FIRST")) {
        assertSameAsTwin("log", "SELECT n FROM {} ORDER BY %s %s, n LIMIT 7".formatted(key, order));
      }
    }
    assertSameAsTwin("log", "SELECT n FROM {} WHERE n % 1000 = 3 ORDER BY ts DESC LIMIT 7");
    assertThat(rowsRead("SELECT * FROM log ORDER BY ts DESC LIMIT 7")).isLessThan(20);
  }

  @Test
  void totalsAreTheTwins() {
    List<String> columns =
        List.of(
            "n",
            "request",
            "agent",
            "ratio",
            "day",
            "ts",
            "price",
            "pad",
            "origin.seq",
            "code",
            "late",
            "part");
    for (String where : List.of("", " WHERE part = 1", " WHERE part = 3", " WHERE n > 77")) {
      for (String column : columns) {
        assertSameAsTwin(
            "log",
            "SELECT min(%s), max(%1$s), count(%1$s), count(*) FROM {}".formatted(column) + where);
      }
    }
    for (String query :
        List.of(
            "SELECT count(origin), count(tags) FROM {}",
            "SELECT count(DISTINCT late), max(n, 2) FROM {}",
            "SELECT count(*) FILTER (WHERE late = 1) FROM {}",
            "SELECT part, max(n) FROM {} GROUP BY ROLLUP (part)",
            "SELECT count(*), max(c) FROM (SELECT count(*) c FROM {}) WHERE c > 5",
            "SELECT max(n) FROM {} HAVING count(*) < 5",
            "SELECT request FROM {} WHERE n = (SELECT max(n) FROM {} WHERE part = 1)",
            "SELECT count(*) FROM {} WHERE \"$file_size\" = 1")) {
      assertSameAsTwin("log", query);
    }
    assertThat(rowsRead("SELECT min(day), max(origin.seq), count(late), count(*) FROM log"))
        .isOne();
  }

  @Test
  void anySplitSizeGivesEachRowOnce() {
    trino("SET SESSION tulip.max_split_size = '10kB'");
    try {
      assertThat(assertSameAsTwin("log", DIGEST + "true").get(0)).startsWith(ROWS + "|");
      assertSameAsTwin("log", "SELECT agent, pad, count(*) FROM {} GROUP BY 1, 2");
    } finally {
      trino("RESET SESSION tulip.max_split_size");
    }
  }

  @Test
  void aLookupReadsOnlyItsRows() {
    String byId = "SELECT * FROM log WHERE request = '%s'".formatted(request(5_555));

    assertThat(rowsRead(byId)).isOne();
    assertThat(trino("EXPLAIN ANALYZE VERBOSE " + byId).get(0))
        .contains("'skippedBlocks' = LongCount{total=12}");
    assertThat(rowsRead("SELECT * FROM log WHERE origin.seq BETWEEN 100 AND 109")).isLessThan(11);
    assertThat(rowsRead("SELECT * FROM log WHERE origin.text LIKE '%number 777 %'")).isLessThan(2);
    assertThat(rowsRead("SELECT * FROM log WHERE abs(part) = 2")).isEqualTo(ROWS / 2);
  }

  @Test
  void aJoinsValuesReachTheIndexesAndThePartitions() {
    String few = "(SELECT * FROM hive.default.log_orc WHERE n % 10000 = 5 AND n < 20000) k";
    trino("SET SESSION tulip.dynamic_filtering_wait_timeout = '1m'");
    trino("SET SESSION join_reordering_strategy = 'NONE'");
    try {
      assertThat(rowsRead("SELECT t.n FROM log t JOIN %s ON t.request = k.request".formatted(few)))
          .isEqualTo(2);
      assertThat(rowsRead("SELECT t.n FROM log t JOIN %s ON t.part = k.part".formatted(few)))
          .isEqualTo(ROWS / 2);
    } finally {
      trino("RESET SESSION tulip.dynamic_filtering_wait_timeout");
      trino("RESET SESSION join_reordering_strategy");
    }
  }

  @Test
  void aFieldIsReadWithoutItsStruct() {
    long field =
        figure("SELECT sum(origin.seq) FROM log WHERE part = 2", "Physical input: ([\\d.]+)kB");
    long struct =
        figure("SELECT checksum(origin) FROM log WHERE part = 2", "Physical input: ([\\d.]+)kB");

    assertThat(field).isLessThan(struct / 2);
  }

  @Test
  void theReadersMemoryCountsAgainstTheQuerysLimit() {
    String scan = "SELECT max(length(origin.text)) FROM log WHERE part = 2";
    trino("SET SESSION query_max_memory_per_node = '300kB'");
    try {
      assertThat(trino("SELECT max(length(origin.text)) FROM log WHERE n < 0"))
          .containsExactly("null");
      assertThat(refusal(scan)).contains("memory limit");
    } finally {
      trino("RESET SESSION query_max_memory_per_node");
    }
  }

  private static long rowsRead(String query) {
    return figure(query, "Input: (\\d+) rows?");
  }

  /** From what EXPLAIN ANALYZE says of the scan of the Tulip table. */
  private static long figure(String query, String pattern) {
    String plan = trino("EXPLAIN ANALYZE " + query).get(0);
    Matcher figure = Pattern.compile(pattern).matcher(plan);
    assertThat(figure.find(plan.indexOf("table = tulip:"))).as(plan).isTrue();
    return Math.round(Double.parseDouble(figure.group(1)));
  }

  private static String test(Random random) {
    int n = random.nextInt(ROWS);
    String[][] literals = {
      {"n", "" + n, "" + (n + 40)},
      {"request", "'" + request(n) + "'", "'" + request(n + 1) + "'"},
      {"agent", "'agent " + n % 9 + "'", "''"},
      {"ratio", "0e0", n % 7 + "e0"},
      {"day", "DATE '" + LocalDate.ofEpochDay(n / 100 - 100) + "'", "DATE '1970-02-01'"},
      {"ts", literal(n), literal(n + 3)},
      {"price", (n - 500) + ".25", "-0.001"},
      {"pad", "'a'", "'a' || chr(9)"},
      {"origin.seq", "" + n, n + ".5"},
      {"code", "'404'", "'99'"},
      {"late", "3", "100000"},
      {"part", "1", "2"}
    };
    String[] pick = literals[random.nextInt(literals.length)];
    String[] forms = {
      "%s = %s",
      "%s <> %s",
      "%s < %s",
      "%s <= %s",
      "%s > %s",
      "%s >= %s",
      "NOT (%s < %s)",
      "%s IN (%s, %s)",
      "%s NOT IN (%s, %s)",
      "%s BETWEEN %s AND %s",
      "%s IS DISTINCT FROM %s",
      "%s IS NULL",
      "%s IS NOT NULL"
    };
    String[] likes = {
      "agent LIKE 'ag_nt 3'",
      "agent LIKE '%t 1'",
      "code LIKE '4%4'",
      "origin.text LIKE 'n%77%é_'",
      "agent LIKE '%#%%' ESCAPE '#'",
      "agent NOT LIKE '%4'"
    };
    return random.nextInt(6) == 0
        ? likes[random.nextInt(likes.length)]
        : forms[random.nextInt(forms.length)].formatted((Object[]) pick);
  }

  private static Map<String, Object> row(int n, Random random) {
    Map<String, Object> row = new HashMap<>();
    row.put("request", request(n));
    row.put("agent", n % 50 == 0 ? "" : n % 51 == 0 ? "100%" : "agent " + random.nextInt(9));
    row.put("ratio", n % 97 == 0 ? Double.NaN : (double) random.nextInt(7));
    row.put("day", LocalDate.ofEpochDay(n / 100 - 100));
    row.put("price", BigDecimal.valueOf((n - 500) * 100L + 25, 2));
    row.put("pad", List.of("a", "a\t", "b", "").get(random.nextInt(4)));
    row.put(
        "origin",
        Map.of("seq", (long) n, "text", "number %d %x é!".formatted(n, random.nextLong())));
    row.put("tags", Collections.nCopies(random.nextInt(3), "tag " + n % 5));
    int status = List.of(200, 200, 404, 99, 1000).get(random.nextInt(5));
    row.putAll(
        n < ROWS / 2
            ? Map.of("status", status)
            : Map.of("code", "" + status, "late", (short) (n % 5)));
    // The first page of the large block has no NULL, and so its dictionaries none.
    if (n < ROWS / 2 || n > ROWS / 2 + 9_000) {
      row.keySet().removeIf(column -> random.nextInt(20) == 0 && !column.equals("request"));
    }
    row.put("n", n);
    row.put("ts", time(n));
    return row;
  }

  private static String request(int n) {
    return UUID.nameUUIDFromBytes(Integer.toString(n).getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static Instant time(int n) {
    return Instant.parse("2025-01-01T00:00:00Z").plusNanos(n * 700L);
  }

  private static String literal(int n) {
    return "TIMESTAMP '" + time(n).toString().replace('T', ' ').replace("Z", "'");
  }
}
