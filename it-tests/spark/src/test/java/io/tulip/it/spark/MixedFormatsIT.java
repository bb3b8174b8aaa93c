package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table that has become Tulip, with partitions that are still in its old format. */
class MixedFormatsIT {
  private static final String COLUMNS =
      "(n int, s struct<t:string>) PARTITIONED BY (p string, q int)";

  @ParameterizedTest
  @CsvSource({"SERDE, TEXTFILE", "COLUMNAR, ORC"})
  void anOldPartitionCanBeReadAndOverwrittenButNotAddedTo(Route route, String format) {
    Table table =
        Table.turnedFrom(
            format, COLUMNS, "VALUES (1, struct('a'), 'x:y', 1), (2, struct('b'), NULL, 1)");
    String[][] refusals = {
      {"PARTITION (p = 'x:y', q = 1) VALUES (3, NULL)", "p=x:y/q=1"},
      {"PARTITION (p = 'x:y', q) VALUES (3, NULL, 2), (3, NULL, 1)", "p=x:y/q=1"},
      {"VALUES (3, NULL, NULL, 1)", "p=__HIVE_DEFAULT_PARTITION__/q=1"}
    };
    for (String[] refusal : refusals) {
      assertThatThrownBy(() -> route.newSession().sql("INSERT INTO " + table + " " + refusal[0]))
          .hasStackTraceContaining(
              "partition " + refusal[1] + " of default." + table + " is in another format");
    }
    route.sql("INSERT INTO %s VALUES (3, NULL, 'x:y', 2)", table);
    String[] rows = {"1|{a}|x:y|1", "2|{b}|null|1", "3|null|x:y|2"};
    // A SerDe's scan shows the partition of NULLs by its name.
    String query = "SELECT n, s, nullif(p, '__HIVE_DEFAULT_PARTITION__'), q FROM %s";
    assertThat(TestSpark.rows(route.sql(query, table))).containsExactly(rows);

    route.sql(
        "INSERT OVERWRITE %s PARTITION (p = 'x:y', q = 1) SELECT n, s FROM %1$s WHERE n = 1",
        table);
    route.sql("INSERT OVERWRITE %s SELECT n, s, NULL, q FROM %1$s WHERE n = 2", table);
    table.shows(query, rows);
  }

  @Test
  void noColumnMovesWhileAPartitionIsReadByPosition() {
    Table table =
        Table.turnedFrom("ORC", "(a int, b int) PARTITIONED BY (p int)", "VALUES (1, 2, 1)")
            .evolve("t v2 { 1: a int, 2: b int, 3: c int since 2 }");
    assertThatThrownBy(() -> table.evolve("t v3 { 1: a int until 3, 2: b int, 3: c int since 2 }"))
        .hasMessageContaining("partition p=1 of default." + table + " is in another format");
    for (Route route : Route.values()) {
      assertThat(TestSpark.rows(route.sql("TABLE " + table))).containsExactly("1|2|null|1");
    }
  }

  @Test
  void loadDataTakesOnlyFilesThatTheTableCanRead() throws IOException {
    Table table =
        Table.turnedFrom("TEXTFILE", "(n int) PARTITIONED BY (p int)", "VALUES (1, 1)")
            .evolve("t #0000000a v1 { 1: n int }");
    Path text = Files.writeString(TestSpark.newDirectory().resolve("text"), "2\n");
    Path own = TestSpark.newDirectory();
    Table.write(own, "t #0000000a v1 { 1: n int }", "SELECT 2 AS n");
    Path other = TestSpark.newDirectory();
    Table.write(other, "t #0000000b v1 { 1: n int }", "SELECT 3 AS n");
    String load = "LOAD DATA INPATH '%s' INTO TABLE " + table + " PARTITION (p = %d)";

    assertThatThrownBy(() -> Route.SERDE.sql(load, text, 2))
        .hasMessageContaining("not a Tulip file");
    assertThatThrownBy(() -> Route.SERDE.sql(load, other, 2))
        .hasMessageContaining("another schema");
    assertThatThrownBy(() -> Route.SERDE.sql(load, own, 1)).hasMessageContaining("another format");
    Route.SERDE.sql(load, own, 2);
    assertThat(TestSpark.rows(Route.SERDE.sql("TABLE " + table))).containsExactly("1|1", "2|2");
  }
}
