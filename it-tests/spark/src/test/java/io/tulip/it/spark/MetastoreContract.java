package io.tulip.it.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.metastore.HiveSession;
import io.tulip.it.metastore.Jars;
import io.tulip.it.metastore.ThriftMetastore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hive 4.1 and Spark, with the settings of docs/spark.md, on one Thrift metastore. */
@Tag("metastore")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MetastoreContract {
  enum Engine {
    HIVE,
    SPARK;

    Engine other() {
      return this == HIVE ? SPARK : HIVE;
    }
  }

  private record Change(String inHive, String inSpark, Consumer<ExpectedTable> effect) {}

  private static final List<Change> CHANGES =
      List.of(
          new Change(
              "ADD COLUMNS (extra int)",
              "ADD COLUMNS (extra int)",
              table -> table.add("extra", "int")),
          new Change(
              "CHANGE name title string",
              "RENAME COLUMN name TO title",
              table -> table.change("name", "title", "string")),
          new Change(
              "CHANGE n n bigint",
              "ALTER COLUMN n TYPE bigint",
              table -> table.change("n", "n", "bigint")),
          new Change("DROP COLUMN note", "DROP COLUMN note", table -> table.drop("note")),
          new Change(
              "CHANGE s s struct<x:int,y:string,z:int>",
              "ADD COLUMNS (s.z int)",
              table -> table.add("s.z", "int")),
          new Change(
              "CHANGE s s struct<y:string,z:int>", "DROP COLUMN s.x", table -> table.drop("s.x")),
          // The dropped column's values must not come back.
          new Change(
              "ADD COLUMNS (note string)",
              "ADD COLUMNS (note string)",
              table -> table.add("note", "string")));

  private static final int RACING_COLUMNS = 12;
  // Hive loses every try while Spark holds its claim on a version.
  private static final int MAX_LOSSES = 200;

  @AutoClose private SparkSession spark;
  @AutoClose private HiveSession hive;
  @AutoClose private ThriftMetastore metastore;

  /** The metastore's {@code hive.metastore.pre.event.listeners}. */
  abstract String listeners();

  @BeforeAll
  void start() throws Exception {
    metastore = new ThriftMetastore(TestSpark.newDirectory(), listeners());
    hive = new HiveSession(TestSpark.newDirectory(), metastore);
    String jars =
        Jars.withBundle(System.getProperty("metastore.client.module")).stream()
            .map(jar -> "file://" + jar)
            .collect(joining(","));
    spark =
        TestSpark.withoutMetastore("local[2]")
            .config("spark.sql.extensions", TestSpark.EXTENSION)
            .config("spark.sql.warehouse.dir", metastore.warehouse())
            .config("spark.hadoop.hive.metastore.uris", metastore.uri())
            .config(
                "spark.sql.hive.metastore.version", System.getProperty("metastore.client.version"))
            .config("spark.sql.hive.metastore.jars", "path")
            .config("spark.sql.hive.metastore.jars.path", jars)
            .getOrCreate();
  }

  /** Between the two runs, each engine makes every change. */
  @ParameterizedTest
  @EnumSource
  void theEnginesEvolveATableInTurn(Engine creator) {
    String table = "from_" + creator;
    run(
        creator,
        "CREATE TABLE %s (id int, name string, note string, n int, s struct<x:int,y:string>)"
            + " PARTITIONED BY (ds string) STORED AS TULIP",
        table);
    ExpectedTable expected =
        new ExpectedTable()
            .add("id", "int")
            .add("name", "string")
            .add("note", "string")
            .add("n", "int")
            .add("s.x", "int")
            .add("s.y", "string");
    insertFromBoth(table, expected, "first", "first");

    Engine engine = creator;
    for (Change change : CHANGES) {
      engine = engine.other();
      run(
          engine,
          "ALTER TABLE %s %s",
          table,
          engine == Engine.HIVE ? change.inHive : change.inSpark);
      change.effect.accept(expected);
      assertBothRead(table, expected);
      // A partition keeps the columns that it was made with, so each engine writes to both kinds.
      String fresh = "p" + CHANGES.indexOf(change);
      insertFromBoth(
          table,
          expected,
          engine == Engine.HIVE ? "first" : fresh,
          engine == Engine.HIVE ? fresh : "first");
    }
    // Unlike a plain SELECT, this takes Hive's vectorized reader.
    String totals = "SELECT ds, count(title), sum(n), max(s.z), count(note) FROM %s GROUP BY ds";
    assertThat(run(Engine.HIVE, totals, table))
        .hasSize(1 + CHANGES.size())
        .containsExactlyInAnyOrderElementsOf(run(Engine.SPARK, totals, table));
  }

  @Test
  void columnsThatBothAddAtOnceAreAllKept() {
    run(Engine.HIVE, "CREATE TABLE raced (id int) PARTITIONED BY (ds string) STORED AS TULIP");
    ExpectedTable expected = new ExpectedTable().add("id", "int");
    insertFromBoth("raced", expected, "first", "first");

    var inHive = CompletableFuture.supplyAsync(() -> addColumns(Engine.HIVE));
    List<String> added = new ArrayList<>(addColumns(Engine.SPARK));
    added.addAll(inHive.join());

    List<String> columns = List.of(spark.table("raced").drop("id", "ds").columns());
    assertThat(columns).containsExactlyInAnyOrderElementsOf(added);
    columns.forEach(column -> expected.add(column, "int"));
    insertFromBoth("raced", expected, "first", "second");
  }

  @Test
  void hiveReadsWhatSparkIngestsCopiesAndOverwrites() {
    ingest("{\"id\": 1, \"ts\": \"2025-03-03T10:00:00Z\"}");
    ingest("{\"id\": 2, \"ts\": \"2025-03-04T10:00:00Z\", \"page\": \"/home\"}");
    assertThat(run(Engine.HIVE, "SELECT id, page, ds FROM events"))
        .containsExactlyInAnyOrder("1|null|2025-03-03", "2|/home|2025-03-04");

    run(
        Engine.SPARK,
        "CREATE TABLE copied USING tulip PARTITIONED BY (ds) AS SELECT id, ds FROM events");
    // Hive may answer from statistics, which the overwrite must not leave standing.
    run(Engine.HIVE, "ANALYZE TABLE copied COMPUTE STATISTICS FOR COLUMNS");
    run(Engine.SPARK, "INSERT OVERWRITE copied PARTITION (ds = '2025-03-04') VALUES (7), (8)");
    assertThat(run(Engine.HIVE, "SELECT count(*), max(id) FROM copied")).containsExactly("3|8");
    assertThat(run(Engine.HIVE, "SELECT id FROM copied")).containsExactlyInAnyOrder("1", "7", "8");
  }

  private void ingest(String record) {
    spark
        .createDataset(List.of(record), Encoders.STRING())
        .write()
        .format("tulip-ingest")
        .option("table", "events")
        .option("partitionFrom", "ds=day(ts)")
        .save();
  }

  private List<String> addColumns(Engine engine) {
    String prefix = engine == Engine.HIVE ? "h" : "s";
    List<String> names = IntStream.range(0, RACING_COLUMNS).mapToObj(i -> prefix + i).toList();
    names.forEach(name -> addColumn(engine, name));
    return names;
  }

  /** A statement that loses to the other engine's must say so. */
  private void addColumn(Engine engine, String name) {
    for (int losses = 0; ; losses++) {
      try {
        run(engine, "ALTER TABLE raced ADD COLUMNS (%s int)", name);
        return;
      } catch (Exception lost) {
        assertThat(lost).hasMessageContaining("again");
        assertThat(losses).isLessThan(MAX_LOSSES);
      }
    }
  }

  private void insertFromBoth(
      String table, ExpectedTable expected, String hivePartition, String sparkPartition) {
    run(Engine.HIVE, "INSERT INTO %s %s", table, expected.insert(hivePartition));
    run(Engine.SPARK, "INSERT INTO %s %s", table, expected.insert(sparkPartition));
    assertBothRead(table, expected);
  }

  private void assertBothRead(String table, ExpectedTable expected) {
    for (Engine engine : Engine.values()) {
      assertThat(run(engine, "SELECT %s FROM %s", expected.paths(), table))
          .as("%s in %s", expected.paths(), engine)
          .containsExactlyInAnyOrderElementsOf(expected.rows());
      assertThat(run(engine, "SHOW COLUMNS IN %s", table))
          .as("the columns in %s", engine)
          .map(String::strip)
          .filteredOn(column -> !column.equals("ds"))
          .containsExactlyInAnyOrderElementsOf(expected.columns());
    }
  }

  private List<String> run(Engine engine, String sql, Object... arguments) {
    String statement = sql.formatted(arguments);
    return engine == Engine.HIVE ? hive.run(statement) : TestSpark.rows(spark.sql(statement));
  }
}
