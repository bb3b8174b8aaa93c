package io.tulip.it.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.HiveClientImpl;
import org.junit.jupiter.api.function.Executable;

/** A Tulip table, made and changed by a Spark that has only the jar. */
record Table(String name, Path location) {
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** {@code definition} is what goes between the name and the format. */
  static Table withColumns(String definition) {
    return create(definition, "");
  }

  static Table withHistory(String history) {
    return withHistory("", history);
  }

  static Table withHistory(String definition, String history) {
    return create(definition, "TBLPROPERTIES ('tulip.schema' = '" + history + "')");
  }

  /** A name that no table has. */
  static Table unmade() {
    String name = "t" + COUNT.incrementAndGet();
    String warehouse = Route.SERDE.spark().conf().get("spark.sql.warehouse.dir");
    return new Table(name, Path.of(warehouse.replaceFirst("^file:", ""), name));
  }

  /** One that a Spark with the extension makes. {@code definition} is all that follows the name. */
  static Table made(String definition) {
    Table table = unmade();
    Route.COLUMNAR.sql("CREATE TABLE " + table + " " + definition);
    return table;
  }

  /** Runs statements with the extension, in which {@code %s} is this table. */
  Table run(String... statements) {
    Stream.of(statements).forEach(sql -> Route.COLUMNAR.sql(sql.replace("%s", name)));
    return this;
  }

  void refuses(String statement, String message) {
    assertThatThrownBy(() -> run(statement), statement).hasStackTraceContaining(message);
  }

  /** As the metastore has it. */
  org.apache.hadoop.hive.metastore.api.Table stored() {
    var found = new ArrayList<org.apache.hadoop.hive.metastore.api.Table>();
    inMetastore(() -> found.add(Hive.get().getMSC().getTable("default", name)));
    return found.get(0);
  }

  String history() {
    return stored().getParameters().get("tulip.schema");
  }

  private static Table create(String definition, String properties) {
    Table table = new Table("t" + COUNT.incrementAndGet(), TestSpark.newDirectory());
    Route.SERDE.sql(
        "CREATE EXTERNAL TABLE %s %s %s LOCATION '%s' %s",
        table, definition, TestSpark.STORED_AS_TULIP, table.location, properties);
    return table;
  }

  /** Adds the result of a query as one file, as a program would that knows only its own history. */
  static void write(Path directory, String history, String query) {
    Path apart = TestSpark.newDirectory();
    Route.SERDE
        .sql(query)
        .coalesce(1)
        .write()
        .format("tulip")
        .option("tulip.schema", history)
        .mode("append")
        .save(apart.toString());
    try {
      Path file = files(apart).get(0);
      Files.move(file, Files.createDirectories(directory).resolve(file.getFileName()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Does to the catalog what Hive's SET FILEFORMAT would. Spark has no such statement. */
  static Table turnedFrom(String format, String columns, String rows) {
    Table table = new Table("t" + COUNT.incrementAndGet(), TestSpark.newDirectory());
    Route.SERDE.sql(
        "CREATE TABLE %s %s STORED AS %s LOCATION '%s'", table, columns, format, table.location);
    return table
        .insert(rows)
        .alterUnchecked(
            stored -> {
              stored.getSd().getSerdeInfo().setSerializationLib("io.tulip.serde.TulipSerDe");
              stored.getSd().setInputFormat("io.tulip.inputformat.TulipInputFormat");
              stored.getSd().setOutputFormat("io.tulip.inputformat.TulipOutputFormat");
            });
  }

  static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(path -> path.toString().endsWith(".tulip")).toList();
    }
  }

  /** Flips a bit of the chunk that holds a text, which must be too short to compress. */
  void damage(String text) throws IOException {
    for (Path file : files(location)) {
      byte[] bytes = Files.readAllBytes(file);
      // An earlier occurrence is a minimum or a maximum in the block's directory.
      int offset = new String(bytes, ISO_8859_1).lastIndexOf(text);
      if (offset >= 0) {
        bytes[offset] ^= 1;
        Files.write(file, bytes);
        return;
      }
    }
    throw new AssertionError("no file holds " + text);
  }

  Table add(String history, String query) {
    write(location, history, query);
    return this;
  }

  Table insert(String rest) {
    Route.SERDE.sql("INSERT INTO " + name + " " + rest);
    return this;
  }

  Table set(String property, String value) {
    Route.SERDE.sql("ALTER TABLE %s SET TBLPROPERTIES ('%s' = '%s')", name, property, value);
    return this;
  }

  Table evolve(String history) {
    return set("tulip.schema", history);
  }

  /** Sets a history that Spark would refuse. */
  Table force(String history) {
    return alterUnchecked(stored -> stored.putToParameters("tulip.schema", history));
  }

  /** Marks it as a newer Hive marks an insert-only table, which Spark's own metastore refuses. */
  Table makeTransactional() {
    return inMetastore(
        () -> {
          try (Connection derby = DriverManager.getConnection("jdbc:derby:memory:db");
              PreparedStatement insert =
                  derby.prepareStatement(
                      "INSERT INTO TABLE_PARAMS (TBL_ID, PARAM_KEY, PARAM_VALUE)"
                          + " SELECT TBL_ID, 'transactional', 'true' FROM TBLS WHERE TBL_NAME = ?")) {
            insert.setString(1, name);
            insert.execute();
          }
        });
  }

  private Table alterUnchecked(Consumer<org.apache.hadoop.hive.metastore.api.Table> change) {
    return inMetastore(
        () -> {
          var stored = Hive.get().getMSC().getTable("default", name);
          change.accept(stored);
          Hive.get().getMSC().alter_table("default", name, stored);
        });
  }

  private Table inMetastore(Executable change) {
    var catalog = Route.SERDE.spark().sharedState().externalCatalog().unwrapped();
    return ((HiveClientImpl) ((HiveExternalCatalog) catalog).client())
        .withHiveState(
            () -> {
              assertDoesNotThrow(change);
              return this;
            });
  }

  /** Checks a query, in which {@code %s} is this table, on both routes. */
  void shows(String query, String... rows) {
    for (Route route : Route.values()) {
      assertThat(route.rows(query, this))
          .as("%s by %s", query, route)
          .containsExactlyInAnyOrder(rows);
    }
  }

  void fails(String query, String... parts) {
    for (Route route : Route.values()) {
      for (String part : parts) {
        assertThatThrownBy(() -> route.rows(query, this), "%s by %s", query, route)
            .hasStackTraceContaining(part);
      }
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
