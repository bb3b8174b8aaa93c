package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the extension, each way to create a table makes a Hive table with a history. */
class TableCreationIT {
  private static final String COLUMNS = "(userId int COMMENT 'who', url varchar(9), ds string)";
  private static final String ROW = "SELECT 1 AS userId, '/home' AS url, 'mon' AS ds";

  @ParameterizedTest
  @ValueSource(strings = {"STORED AS TULIP", "USING tulip", TestSpark.STORED_AS_TULIP})
  void withColumnsOrFromAQueryOrLikeAnother(String format) {
    Table declared =
        Table.made(COLUMNS + format + " PARTITIONED BY (ds)").run("INSERT INTO %s " + ROW);
    assertThat(declared.history()).contains("1: userId int comment %27who%27", "2: url varchar(9)");
    Table parquet = Table.made(COLUMNS + " USING parquet PARTITIONED BY (ds)");

    for (Table table :
        List.of(
            Table.made(format + " PARTITIONED BY (ds) AS " + ROW),
            Table.made("LIKE " + parquet + " " + format).run("INSERT INTO %s " + ROW),
            Table.made("LIKE " + declared).run("INSERT INTO %s " + ROW),
            declared)) {
      assertEvolves(table);
    }
  }

  @Test
  void saveAsTableAndWriteTo() throws Exception {
    Table saved = Table.unmade();
    COLUMNAR
        .sql(ROW)
        .select("ds", "userId", "url")
        .write()
        .format("tulip")
        .partitionBy("DS")
        .saveAsTable(saved.name());
    assertEvolves(saved);
    COLUMNAR
        .sql(ROW)
        .write()
        .format("tulip")
        .partitionBy("ds")
        .mode("overwrite")
        .saveAsTable(saved.name());
    assertEvolves(saved);

    Table created = Table.unmade();
    COLUMNAR.sql(ROW).writeTo(created.name()).using("tulip").create();
    assertEvolves(created);
  }

  @Test
  void aTableOverFilesTakesTheirHistoryAndPartitions() {
    Path directory = TestSpark.newDirectory();
    Table.write(directory.resolve("p=1"), "t v1 { 1: a int }", "SELECT 1 AS a");
    Table.write(
        directory.resolve("p=2"),
        "t v2 { 1: a int until 2, 2: b int since 2 from 1 }",
        "SELECT 2 AS b");

    Table.made("USING tulip LOCATION '" + directory + "'")
        .run("MSCK REPAIR TABLE %s", "ALTER TABLE %s RENAME COLUMN b TO c")
        .shows("SELECT c, p FROM %s", "1|1", "2|2");
    assertThatThrownBy(() -> Table.made("(a int) STORED AS TULIP LOCATION '" + directory + "'"))
        .hasStackTraceContaining("whose columns are not this table's");
    for (String create : List.of("CREATE TABLE", "CREATE TABLE IF NOT EXISTS")) {
      Table.unmade()
          .refuses(
              create + " %s USING tulip LOCATION '" + directory + "' AS SELECT 1 AS a",
              "needs a location that is empty");
    }
  }

  @Test
  void anOverwriteOfALocationLeavesNothingOfTheOldTable() {
    Table table = Table.unmade();
    String directory = TestSpark.newDirectory().toString();
    for (String query : List.of("SELECT 1 AS a, 'x' AS p", "SELECT 'two' AS b, 'y' AS p")) {
      COLUMNAR
          .sql(query)
          .write()
          .format("tulip")
          .partitionBy("p")
          .option("path", directory)
          .mode("overwrite")
          .saveAsTable(table.name());
    }
    table.run("MSCK REPAIR TABLE %s").shows("TABLE %s", "two|y");
    assertThat(TestSpark.rows(COLUMNAR.spark().read().format("tulip").load(directory)))
        .containsExactly("two|y");
  }

  @Test
  void aQueryThatFailsLeavesNoTableAndCanBeRunAgain() {
    Table table = Table.unmade();
    String create =
        "CREATE TABLE %s USING tulip AS SELECT id FROM range(0, 4, 1, 4) WHERE assert_true(id < LIMIT) IS NULL";
    table.refuses(create.replace("LIMIT", "3"), "is not true");
    assertThat(COLUMNAR.spark().catalog().tableExists(table.name())).isFalse();

    table.run(create.replace("LIMIT", "9")).shows("SELECT sum(id) FROM %s", "6");
    table.refuses(create.replace("LIMIT", "9"), "already exists");
    table
        .run("CREATE TABLE IF NOT EXISTS %s USING tulip AS SELECT 'other' AS x")
        .shows("SELECT sum(id) FROM %s", "6");
  }

  @Test
  void ofRacingCreationsOneWinsWhole() {
    Table table = Table.unmade();
    List<Throwable> failures =
        Races.run(
            3,
            (spark, job) ->
                spark.sql(
                    "CREATE TABLE %s USING tulip AS SELECT %d AS job FROM range(10)"
                        .formatted(table, job)));
    assertThat(failures).hasSize(2);
    table.shows("SELECT count(*), count(DISTINCT job) FROM %s", "10|1");
  }

  @Test
  void whatShowCreateTablePrintsMakesTheSameTable() {
    Path directory = TestSpark.newDirectory();
    Table table =
        Table.made(
                "(url string COMMENT 'it\\'s STORED AS TULIP', secret int, at timestamp_ntz) PARTITIONED BY (p int) STORED AS TULIP LOCATION '"
                    + directory
                    + "'")
            .run(
                "INSERT INTO %s VALUES ('/a', 7, timestamp_ntz'2021-03-14 02:30:00', 1)",
                "ALTER TABLE %s RENAME COLUMN url TO link", "ALTER TABLE %s DROP COLUMN secret");
    String history = table.history();

    for (String form : List.of("", " AS SERDE")) {
      String shown = COLUMNAR.sql("SHOW CREATE TABLE " + table + form).first().getString(0);
      table.run("DROP TABLE %s");
      COLUMNAR.sql(shown);
      table.run("MSCK REPAIR TABLE %s");
      assertThat(table.history()).isEqualTo(history);
      assertThat(COLUMNAR.rows("TABLE %s", table)).containsExactly("/a|2021-03-14 02:30:00|1");
    }
  }

  @Test
  void wordsInAStringStayAsTheyAre() {
    Table source = Table.made("(n int) USING parquet");
    Table table =
        Table.made(
            "LIKE " + source + " TBLPROPERTIES ('note' = 'stored as tulip') STORED AS TULIP");
    assertThat(table.stored().getParameters())
        .containsEntry("note", "stored as tulip")
        .containsKey("tulip.schema");
  }

  @Test
  void whatHiveCannotHoldStaysATableForSparkAlone() {
    for (String rest :
        List.of(
            "CLUSTERED BY (n) INTO 2 BUCKETS AS SELECT 1 AS n",
            "AS SELECT 1 AS n, named_struct('a-b', 2) AS s")) {
      Table table = Table.made("USING tulip " + rest);
      assertThat(table.history()).isNull();
      assertThat(COLUMNAR.rows("SELECT n FROM %s", table)).containsExactly("1");
    }
  }

  private static void assertEvolves(Table table) {
    assertThat(table.stored().getSd().getSerdeInfo().getSerializationLib())
        .isEqualTo("io.tulip.serde.TulipSerDe");
    assertThat(table.history()).contains(" v1 ", "1: userId int");
    assertThat(table.location().resolve("_tulip")).isDirectoryContaining("glob:**.v1.table");
    table.run("ALTER TABLE %s RENAME COLUMN url TO pagePath").shows("TABLE %s", "1|/home|mon");
    assertThat(COLUMNAR.sql("TABLE %s", table).columns()).startsWith("userId", "pagePath");
  }

  /** Parquet is the oracle for what becomes of the files at a location. */
  @ParameterizedTest
  @ValueSource(strings = {"dynamic", "static"})
  void aQueryOverOldFilesReplacesWhatParquetsDoes(String partitions) {
    List<List<String>> results = new ArrayList<>();
    for (String format : List.of("tulip", "parquet")) {
      Table table = Table.unmade();
      String directory = TestSpark.newDirectory().toString();
      for (String rows : List.of("(1, 'x'), (2, 'y')", "(3, 'y')")) {
        table.run("DROP TABLE IF EXISTS %s");
        COLUMNAR
            .sql("VALUES " + rows)
            .toDF("n", "p")
            .write()
            .format(format)
            .partitionBy("p")
            .option("path", directory)
            .option("partitionOverwriteMode", partitions)
            .mode("overwrite")
            .saveAsTable(table.name());
      }
      results.add(TestSpark.rows(COLUMNAR.sql("TABLE %s", table)));
    }
    assertThat(results.get(0)).contains("3|y").isEqualTo(results.get(1));
  }

  @Test
  void aQueryWhoseRowsCannotBeAddedLeavesNoTable() {
    Table table = Table.unmade();
    table.refuses(
        "CREATE TABLE %s USING tulip PARTITIONED BY (p) AS SELECT 1 AS n, repeat('x', 300) AS p",
        "nor a value more than 256");
    assertThat(COLUMNAR.spark().catalog().tableExists(table.name())).isFalse();
  }

  @Test
  void aCopyOverwritesAsItsSourceDoes() {
    Table.made("LIKE " + Table.made("(n int, p int) USING tulip PARTITIONED BY (p)"))
        .run(
            "INSERT INTO %s VALUES (1, 1)",
            "INSERT OVERWRITE %s VALUES (2, 2)", "MSCK REPAIR TABLE %s")
        .shows("TABLE %s", "2|2");
  }

  @Test
  void aTableOfSomeColumnsOrOfOneFileIsForSparkAlone() throws IOException {
    Path directory = TestSpark.newDirectory();
    Table.write(directory, "t v1 { 1: a int, 2: b int }", "SELECT 1 AS a, 2 AS b");
    for (Path location : List.of(directory, Table.files(directory).get(0))) {
      Table table = Table.made("(b int) USING tulip LOCATION '" + location + "'");
      assertThat(COLUMNAR.rows("TABLE %s", table)).containsExactly("2");
    }
  }

  @Test
  void anyOtherFaultOfATableOverFilesReachesTheUser() {
    Path directory = TestSpark.newDirectory();
    Table.write(
        directory,
        "t v2 { 1: a int, 2: s struct<1: x int, 2: y int since 2> }",
        "SELECT 1 AS a, named_struct('x', 2, 'y', 3) AS s");
    String source = " USING tulip LOCATION '" + directory + "'";
    assertThat(COLUMNAR.rows("SELECT s.y FROM %s", Table.made("(s struct<y: bigint>)" + source)))
        .containsExactly("3");

    Table table = Table.unmade();
    for (String columns : List.of("(a int, c int)", "(s struct<z: int>)", "(a array<int>)")) {
      table.refuses("CREATE TABLE %s " + columns + source, "whose columns are not this table's");
    }
    table.refuses(
        "CREATE TABLE %s (a int)" + source + " TBLPROPERTIES ('tulip.shema' = '')", "tulip.shema");
    Table.write(directory, "t v1 { 1: a string }", "SELECT 'one' AS a");
    table.refuses("CREATE TABLE %s (a int)" + source, "these files are of different schemas");
    assertThat(COLUMNAR.spark().catalog().tableExists(table.name())).isFalse();
  }
}
