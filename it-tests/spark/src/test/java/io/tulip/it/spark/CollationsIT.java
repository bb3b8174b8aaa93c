package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A collation works as it does with Parquet, or is refused by name. */
class CollationsIT {
  private static final String COLUMNS =
      "s string COLLATE UTF8_LCASE, n struct<a: array<string COLLATE UTF8_LCASE>, r: string COLLATE UTF8_BINARY_RTRIM>";
  private static final String ROW =
      "SELECT 'a' AS s, named_struct('a', array('b'), 'r', 'c  ') AS n";
  private static final String MATCHES =
      "s = 'A' AND s IN ('A', 'B') AND s < 'B' AND startswith(s, 'A') AND array_contains(n.a, 'B') AND n.r = 'c'";

  private final String path = TestSpark.newDirectory().toString();

  @BeforeAll
  static void sparkHasCollations() {
    assumeTrue(Route.SERDE.spark().version().startsWith("4."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "overwrite"})
  void aWriteByPathIsRefused(String mode) {
    var writer =
        Route.SERDE.sql("SELECT named_struct('m', map(1, 'a' COLLATE UTF8_LCASE)) AS s").write();
    assertThatThrownBy(() -> writer.format("tulip").mode(mode).save(path))
        .hasMessageContaining("column s.m has the collation UTF8_LCASE");
  }

  @ParameterizedTest
  @EnumSource
  void aGivenSchemaKeepsIt(Route route) {
    route
        .sql(ROW.replace("'a' AS", "CAST('a' COLLATE UTF8_LCASE AS STRING COLLATE UTF8_BINARY) AS"))
        .write()
        .format("tulip")
        .mode("append")
        .save(path);
    Dataset<Row> read = route.spark().read().format("tulip").schema(COLUMNS).load(path);
    assertThat(TestSpark.rows(read.where(MATCHES))).containsExactly("a|{[b], c  }");
  }

  @ParameterizedTest
  @ValueSource(strings = {"USING parquet", "USING tulip"})
  void soDoesATableOfSparksOwn(String format) {
    String table = "collated_" + format.replace(' ', '_');
    Route.COLUMNAR.sql("CREATE TABLE %s (%s) %s", table, COLUMNS, format);
    for (Route route : Route.values()) {
      route.sql("INSERT OVERWRITE %s %s", table, ROW);
      assertThat(TestSpark.rows(route.sql("SELECT * FROM %s WHERE %s", table, MATCHES)))
          .containsExactly("a|{[b], c  }");
    }
  }

  @Test
  void aHiveTableRefusesIt() {
    String refusal = "column s has the collation UTF8_LCASE, and a Tulip table in Hive cannot";
    Table plain = Table.withColumns("(plain int)");
    for (String statement :
        List.of(
            "CREATE TABLE collated (" + COLUMNS + ") STORED AS TULIP",
            "CREATE TABLE collated STORED AS TULIP AS SELECT 'a' COLLATE UTF8_LCASE AS s",
            "ALTER TABLE " + plain + " ADD COLUMNS (" + COLUMNS + ")")) {
      assertThatThrownBy(() -> Route.COLUMNAR.sql(statement)).hasMessageContaining(refusal);
    }

    // With only the jar, none of Tulip's code has run before a session's first statement.
    SparkSession spark = Route.SERDE.newSession();
    spark.sql("CREATE TABLE collated (" + COLUMNS + ")" + TestSpark.STORED_AS_TULIP);
    assertThatThrownBy(() -> spark.sql("INSERT INTO collated " + ROW))
        .hasMessageContaining(refusal);
    assertThatThrownBy(() -> spark.table("collated").count()).hasMessageContaining(refusal);
  }
}
