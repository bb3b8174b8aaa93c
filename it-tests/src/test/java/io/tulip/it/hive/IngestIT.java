package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.work.Progress;
import io.tulip.it.data.Checkout;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.hive.CreateTable;
import io.tulip.tables.hive.Engine;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.common.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class IngestIT {
  private static final Path EXAMPLES = Checkout.ROOT.resolve("examples/ingest");

  @RegisterExtension static final TestHive hive = new TestHive(Map.of());

  @TempDir Path directory;

  private Connection connection = hive.connection();
  private Partitioning partitioning = new Partitioning(Map.of(), Map.of());
  private SchemaChoice.Policy policy = SchemaChoice.Policy.EVOLVE;
  private Place rejectsFile;

  @Test
  void theNextDaysFileAddsFieldsAndChangesNoRow() throws Exception {
    partitioning = new Partitioning(Map.of(), Map.of("ds", "ts"));

    ingest("events", Files.readString(EXAMPLES.resolve("monday.jsonl")));
    List<String> report = ingest("events", Files.readString(EXAMPLES.resolve("tuesday.jsonl")));

    assertThat(report)
        .contains("Table events now has events v2", "Added 2 rows to events/ds=2027-01-05");
    assertThat(hive.run("SELECT * FROM events"))
        .containsExactly(
            "2027-01-04 09:00:00|/home|200|ada|NULL|NULL|NULL|2027-01-04",
            "2027-01-04 09:00:02|/docs|404|bo|NULL|NULL|NULL|2027-01-04",
            "2027-01-05 09:00:00|/home|NULL|NULL|timeout|{\"city\":\"Oslo\",\"lat\":59.9}|NULL|2027-01-05",
            "2027-01-05 09:00:00|/docs|200|NULL|NULL|NULL|1.5|2027-01-05");
  }

  @Test
  void numbersGrowAndTimesInAnySpellingAreUtc() throws Exception {
    ingest("pushes", "{'push':7,'at':'2012/04/11 15:00:07 -0700','later':null}");
    ingest("pushes", "{'push':7500000000,'at':'2015-01-01T12:00:01Z','later':[true]}");

    assertThat(hive.run("SELECT push + 1, `at`, later FROM pushes"))
        .containsExactlyInAnyOrder(
            "8|2012-04-11 22:00:07|NULL", "7500000001|2015-01-01 12:00:01|[true]");
  }

  @Test
  void emptyValuesLeaveTheTypeToALaterDayAndStayApartFromNull() throws Exception {
    ingest("blanks", "{'tags':[],'ctx':{},'e':[{'cause':null}],'g':{'lat':null}}\n{}");
    ingest(
        "blanks",
        "{'tags':[{'k':1}],'ctx':{'user':{'id':7}},'e':[{'cause':{'c':1}}],'g':{'lat':1.5}}");

    assertThat(hive.run("SELECT * FROM blanks").stream().map(row -> row.replace('"', '\'')))
        .containsExactlyInAnyOrder(
            "[]|{'user':null}|[{'cause':null}]|{'lat':null}",
            "NULL|NULL|NULL|NULL",
            "[{'k':1}]|{'user':{'id':7}}|[{'cause':{'c':1}}]|{'lat':1.5}");
  }

  @Test
  void aGuessedTypeStaysOnceSqlHasStoredAValueUnderIt() throws Exception {
    partitioning = new Partitioning(Map.of("p", "a"), Map.of());
    ingest("guessed", "{'m':{'a.b':[]}}");
    hive.execute("INSERT INTO guessed PARTITION (p = 'b') SELECT map('k', array('x'))");

    ingest("guessed", "{'m':{'a.b':[{'k':1}]}}");
    ingest("guessed", "{'m':{'a.b':[1]}}");

    assertThat(
            hive.run("SELECT m, m__text FROM guessed").stream().map(row -> row.replace('"', '\'')))
        .containsExactlyInAnyOrder(
            "{'a.b':[]}|NULL", "{'k':['x']}|NULL", "NULL|{'a.b':[{'k':1}]}", "{'a.b':['1']}|NULL");
  }

  @Test
  void aColumnOfMixedKindsTakesADayOfOneKind() throws Exception {
    ingest("mixed", "{'v':1}{'v':{'a':1}}");
    ingest("mixed", "{'v':{'a':2}}");

    assertThat(hive.run("SELECT v FROM mixed"))
        .containsExactlyInAnyOrder("1", "{\"a\":1}", "{\"a\":2}");
  }

  @Test
  void aBadRecordChangesNeitherTheSchemaNorTheFiles() throws Exception {
    ingest("strict", "{'n':1}");

    assertThatThrownBy(() -> ingest("strict", "{'n':2,'m':1}\n{'n':3,'n':4}"))
        .hasMessage("in.json:2: field n: the record has two values for this field");
    assertThat(hive.run("SELECT * FROM strict")).containsExactly("1");
  }

  @Test
  void aRepositorysTableKeepsItsSchemaAndTheDifferenceIsTold() throws Exception {
    Repository repository = Repository.onDisk(directory.resolve("schemas"));
    History history =
        repository.apply(LoggingSchema.parse("owned { n int }"), Evolution.LOSSY).after();
    new CreateTable(View.of(history))
        .from(repository)
        .statements(Engine.HIVE)
        .forEach(hive::execute);
    String records = "{'n':1}\n{'n':'x','m':2}";

    assertThatThrownBy(() -> ingest("owned", records))
        .hasMessageContainingAll("add n__text string; add m bigint", "tulip schema apply");
    rejectsFile = Locations.place(directory.resolve("bad").toString());
    assertThat(ingest("owned", records))
        .contains("Added 1 row to owned")
        .anyMatch(line -> line.startsWith("Rejected 1 record"));
    assertThat(hive.run("SELECT * FROM owned")).containsExactly("1");
  }

  @Test
  void theDifferenceIsToldWhenAFieldInsideItAlsoLosesItsComment() throws Exception {
    Repository repository = Repository.onDisk(directory.resolve("schemas"));
    var schema = LoggingSchema.parse("orders { items array<struct<sku string comment 'x'>> }");
    new CreateTable(View.of(repository.apply(schema, Evolution.LOSSY).after()))
        .from(repository)
        .statements(Engine.HIVE)
        .forEach(hive::execute);

    assertThatThrownBy(() -> ingest("orders", "{'items':{'sku':'a'}}"))
        .hasMessageContainingAll("add items__struct struct", "tulip schema apply");
  }

  @Test
  void aPartitionsDirectoryHasTheNameThatHiveGivesIt() {
    for (char c = 0; c < 0x100; c++) {
      List<String> values = List.of("a" + c, "b");

      assertThat(PartitionNames.of(List.of("Ds", "hr"), values))
          .isEqualTo(FileUtils.makePartName(List.of("Ds", "hr"), values));
    }
  }

  @Test
  void oddPartitionValuesStayTextAndStatisticsDoNotHideNewRows() throws Exception {
    partitioning = new Partitioning(Map.of("p", "a/../b'; ${x} %2F é"), Map.of());
    ingest("odd", "{'n':1}");
    hive.execute("ANALYZE TABLE odd COMPUTE STATISTICS FOR COLUMNS");

    ingest("odd", "{'n':2}");

    assertThat(hive.run("SELECT count(*), max(n) FROM odd")).containsExactly("2|2");
    assertThat(hive.run("SELECT n, p FROM odd WHERE n = 2"))
        .containsExactly("2|a/../b'; ${x} %2F é");
  }

  @Test
  void aValueInASiblingGivesItsPartitionToo() throws Exception {
    partitioning = new Partitioning(Map.of(), Map.of("ds", "ts"));
    String monday = "{'n':1,'ts':'2027-01-04T10:00:00Z'}{'n':2,'ts':'2027-01-05T01:00:00+02:00'}";
    ingest("days", monday);
    ingest("days", "{'n':3,'ts':'2027-01-05T10:00:00Z'}{'n':4,'ts':'never'}");

    assertThat(ingest("days", monday)).singleElement().asString().startsWith("Skipped");
    assertThat(hive.run("SELECT n, ds FROM days"))
        .containsExactlyInAnyOrder("1|2027-01-04", "2|2027-01-04", "3|2027-01-05", "4|never");
    assertThatThrownBy(() -> ingest("fractions", "{'ts':1.5}{'ts':2}"))
        .hasMessage(
            "in.json:1: field ts: a partition cannot come from 1.5, which is not a whole number");
  }

  @Test
  void aPartitionsFieldMayChangeCaseAndItsValueHoldDots() throws Exception {
    partitioning = new Partitioning(Map.of(), Map.of("p", "p"));
    ingest("versions", "{'p':'1-0-0'}");
    ingest("versions", "{'P':'1.0.0'}");

    assertThatThrownBy(() -> ingest("versions", "{'p':'ok'}\n{'p':'" + "/".repeat(90) + "'}"))
        .hasMessageStartingWith("in.json:2: field p: a partition's directory cannot have a name");
    assertThat(hive.run("SELECT * FROM versions"))
        .containsExactlyInAnyOrder("1-0-0|1-0-0", "1.0.0|1.0.0");
  }

  @Test
  void aTypedPartitionColumnTakesOnlyItsOwnSpelling() throws Exception {
    hive.execute("CREATE TABLE hourly (n int) PARTITIONED BY (ds string, hr int) STORED AS TULIP");
    partitioning = new Partitioning(Map.of("hr", "07", "ds", "d"), Map.of());

    assertThatThrownBy(() -> ingest("hourly", "{'n':1}"))
        .hasMessage("table hourly: the partition column hr is of type int, so write 07 as 7");
    partitioning = new Partitioning(Map.of("hr", "7", "ds", "d"), Map.of());
    assertThat(ingest("hourly", "{'n':1}")).containsExactly("Added 1 row to hourly/ds=d/hr=7");
  }

  @Test
  void anInputIsLoadedOnceEvenAfterCompactionAndAgainAfterATruncate() throws Exception {
    ingest("once", "{'n':1}");
    ingest("once", "{'n':2}");
    new Compaction(
            new Compaction.Options(1 << 20, true),
            new Swapper(Crew.ALONE, Progress.HIDDEN, line -> {}))
        .run(Locations.place(hive.table("once").directory().toString()));

    assertThat(ingest("once", "{'n':1}")).singleElement().asString().startsWith("Skipped in.json");
    assertThat(hive.run("SELECT n FROM once")).containsExactlyInAnyOrder("1", "2");
    hive.execute("TRUNCATE TABLE once");
    assertThat(ingest("once", "{'n':1}")).containsExactly("Added 1 row to once");
  }

  @Test
  void aRunThatDiesBeforeAnyOfItsChangesIsFinishedByTheNext() throws Exception {
    partitioning = new Partitioning(Map.of(), Map.of("p", "day"));
    ingest("resumed", "{'n':0,'day':0}");
    List<String> expected = new ArrayList<>(List.of("0"));

    // One statement publishes the schema, one clears statistics, and one adds the partition.
    for (int fatal = 1; fatal <= 3; fatal++) {
      String records = "{'n':%d,'day':0,'f%<d':1}\n{'n':-%<d,'day':%<d}".formatted(fatal);
      connection = dyingAtAlter(fatal);
      assertThatThrownBy(() -> ingest("resumed", records)).hasMessage("killed");
      connection = hive.connection();
      ingest("resumed", records);
      expected.addAll(List.of("" + fatal, "-" + fatal));
    }

    assertThat(hive.run("SELECT n FROM resumed")).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void aRunThatLosesItsVersionToAnotherWriterConvertsAgain() throws Exception {
    ingest("contested", "{'n':0}");
    rejectsFile = Locations.place(directory.resolve("rejects").toString());
    connection =
        atAlter(1, () -> hive.execute("ALTER TABLE contested ADD COLUMNS (theirs string)"));

    assertThat(ingest("contested", "{'n':1,'mine':7}\n{'n':2,'n':3}"))
        .contains(
            "Table contested has changed meanwhile; converting again", "Added 1 row to contested");

    assertThat(hive.run("SELECT n, theirs, mine FROM contested"))
        .containsExactlyInAnyOrder("0|NULL|NULL", "1|NULL|7");
    assertThat(Files.readAllLines(directory.resolve("rejects"))).hasSize(1);
  }

  @Test
  void theInsertExampleLoadsEachDayOnce() throws Exception {
    hive.execute("SET hivevar:logs=" + EXAMPLES.resolve("raw"));
    List<String> rows = List.of();
    for (String statement :
        Files.readString(EXAMPLES.resolve("insert.sql"))
            .replaceAll("(?m)^--.*", "")
            .strip()
            .split(";")) {
      rows = hive.run(statement.strip());
    }

    assertThat(rows)
        .containsExactly(
            "2027-01-04 09:00:00|/home|200|2027-01-04", "2027-01-05 09:00:02|/docs|404|2027-01-05");
  }

  private List<String> ingest(String table, String records) throws IOException, SQLException {
    return new Ingest(connection, partitioning, policy, rejectsFile)
        .run(table, "in.json", records.replace('\'', '"'));
  }

  private static Connection dyingAtAlter(int ordinal) {
    return atAlter(
        ordinal,
        () -> {
          // A run would get over an exception, and try the statement again.
          throw new Error("killed");
        });
  }

  private static Connection atAlter(int ordinal, Runnable event) {
    return intercept(Connection.class, hive.connection(), new AtomicInteger(ordinal), event);
  }

  private static <T> T intercept(
      Class<T> type, Object real, AtomicInteger altersLeft, Runnable event) {
    return type.cast(
        Proxy.newProxyInstance(
            IngestIT.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (arguments != null
                  && arguments[0].toString().startsWith("ALTER")
                  && altersLeft.decrementAndGet() == 0) {
                event.run();
              }
              try {
                Object result = method.invoke(real, arguments);
                return result instanceof Statement
                    ? intercept(Statement.class, result, altersLeft, event)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
