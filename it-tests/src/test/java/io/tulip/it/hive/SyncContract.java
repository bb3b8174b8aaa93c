package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.View;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.hive.CreateTable;
import io.tulip.tables.hive.Engine;
import io.tulip.tables.hive.LocationSurvey;
import io.tulip.tables.hive.Sync;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tables that are made from a repository and kept in step with it, with or without the listener.
 */
abstract class SyncContract {
  @TempDir Path directory;

  abstract TestHive hive();

  @Test
  void rowsAndStatisticsFollowEveryKindOfChange() throws Exception {
    TestHive hive = hive();
    create("story { id int, note int, n int, old int }");
    hive.execute("INSERT INTO story PARTITION (p = '1') VALUES (1, 77, 9, 5), (2, 88, 10, 6)");
    assertThat(String.join("\n", hive.run("EXPLAIN SELECT max(note), count(n) FROM story")))
        .as("the statistics answer")
        .doesNotContain("TableScan");

    apply("story { id int, n string, old int }");
    apply("story { renamed int formerly old, id int, n string, note int }");

    assertThat(sync("story").run(hive.connection()))
        .contains("Table story now has story v3", "  add note int: old rows show NULL");
    assertThat(hive.run("SELECT max(note), count(note) FROM story")).containsExactly("NULL|0");

    hive.execute("INSERT INTO story PARTITION (p = '1') VALUES (7, 3, 'x', 1)");

    assertThat(hive.run("SELECT * FROM story"))
        .containsExactlyInAnyOrder("5|1|9|NULL|1", "6|2|10|NULL|1", "7|3|x|1|1");
    assertThat(hive.run("SELECT max(note), count(note) FROM story")).containsExactly("1|1");
    assertThat(hive.run("SELECT max(renamed), max(n), count(n) FROM story"))
        .containsExactly("7|x|3");
    assertThat(sync("story").run(hive.connection()))
        .containsExactly("Table story already has story v3");
  }

  @Test
  void aSwapThatReleaseOneLeftUnfinishedIsFinished() throws Exception {
    TestHive hive = hive();
    create("swapped { a int, b int }");
    hive.execute("INSERT INTO swapped PARTITION (p = '1') VALUES (1, 2)");
    apply("swapped { a int formerly b, b int formerly a }");
    History swapped = apply("swapped { a int formerly b, b int formerly a, c int }");
    try (var metastore = new HiveMetaStoreClient(withoutListener())) {
      var table = metastore.getTable(hive.database(), "swapped");
      table.getParameters().putAll(PropertyForm.write(swapped));
      table.putToParameters("tulip.sync.unfinished", "1");
      metastore.alter_table(hive.database(), "swapped", table);
    }

    assertThat(hive.run("SELECT * FROM swapped")).containsExactly("2|1|NULL|1");
    sync("swapped").run(hive.connection());

    assertThat(hive.run("SELECT max(a), max(b) FROM swapped")).containsExactly("2|1");
    assertThat(hive.run("SHOW TBLPROPERTIES swapped")).noneMatch(row -> row.contains("unfinished"));
  }

  private static Configuration withoutListener() {
    Configuration conf = MetastoreConf.newMetastoreConf();
    MetastoreConf.setVar(conf, MetastoreConf.ConfVars.PRE_EVENT_LISTENERS, "");
    conf.set("hive.metastore.pre.event.listeners", "");
    return conf;
  }

  @Test
  void theOnlyColumnOfAnUnpartitionedTableCanBecomeAnotherField() throws Exception {
    new CreateTable(View.of(apply("lone { a int }")))
        .statements(Engine.HIVE)
        .forEach(hive()::execute);
    hive().execute("INSERT INTO lone VALUES (1)");
    apply("lone { b int }");
    apply("lone { a int }");

    sync("lone").run(hive().connection());

    assertThat(hive().run("SELECT max(a), count(a), count(*) FROM lone"))
        .containsExactly("NULL|0|1");
  }

  @Test
  void aLateFormerlyBringsBackBothPeriods() throws Exception {
    TestHive hive = hive();
    create("late { k int, who string, geo struct<lat int, lon int> }");
    hive.execute(
        "INSERT INTO late PARTITION (p = '1') SELECT 1, 'ada', named_struct('lat', 1, 'lon', 2)");
    apply("late { k int, name string, place struct<lon int, lat int> }");
    hive.execute(sync("late").statementForAnyVersion());
    hive.execute(
        "INSERT INTO late PARTITION (p = '1') SELECT 2, 'bo', named_struct('lon', 4, 'lat', 3)");
    assertThat(hive.run("SELECT name FROM late")).containsExactlyInAnyOrder("NULL", "bo");

    hive.table("late").set("tulip.schema.version", "all");
    assertThat(hive.run("SELECT who__2 FROM late WHERE k = 1")).containsExactly("ada");
    hive.table("late").set("tulip.schema.version", 2);

    apply("late { k int, name string formerly who, place struct<lon int, lat int> formerly geo }");
    sync("late").run(hive.connection());

    assertThat(hive.run("SELECT name, place.lat, place.lon FROM late"))
        .containsExactlyInAnyOrder("ada|1|2", "bo|3|4");
    assertThat(hive.run("SELECT count(name) FROM late")).containsExactly("2");
  }

  @Test
  void refusesAHistoryThatDoesNotContinueTheTables() throws Exception {
    hive()
        .execute(
            "CREATE TABLE forked STORED AS TULIP TBLPROPERTIES ('tulip.schema' = 'forked v1 {\n1: a string\n}')",
            "CREATE TABLE text (a int)");
    List<String> before = hive().run("SHOW CREATE TABLE forked");
    apply("forked { a int }");
    apply("text { a int }");

    assertThatThrownBy(() -> sync("forked").run(hive().connection()))
        .hasMessageContaining("the table has 1: a string, and the new history has 1: a int");
    assertThatThrownBy(() -> sync("text").run(hive().connection()))
        .hasMessageContaining("it is not stored as Tulip");
    assertThat(hive().run("SHOW CREATE TABLE forked")).isEqualTo(before);
  }

  @Test
  void refusesToChangeAColumnThatFilesAreClusteredOrSortedBy() throws Exception {
    hive()
        .execute(
            "CREATE TABLE hashed (a int, b int) CLUSTERED BY (a) SORTED BY (b) INTO 2 BUCKETS STORED AS TULIP TBLPROPERTIES (%s, 'z.empty' = '')"
                .formatted(Table.properties(apply("hashed { a int, b int }").toString())));

    apply("hashed { a int, b string }");
    assertThatThrownBy(() -> sync("hashed").run(hive().connection()))
        .hasMessageContaining("clustered or sorted by b");
    apply("hashed { a bigint, b string }");
    assertThatThrownBy(() -> sync("hashed").run(hive().connection()))
        .hasMessageContaining("clustered or sorted by a");
  }

  @Test
  void aLocationGivesItsTableBackWithItsTextAsText() throws Exception {
    TestHive hive = hive();
    Path location = directory.resolve("it's; a dir");
    CreateTable create = ddl("lost { `select` int comment 'it\\'s; ${x}\\n日本' }");
    create.locatedAt("file:" + location);
    create.statements(Engine.HIVE).forEach(hive::execute);
    hive.execute("INSERT INTO lost PARTITION (p = '1') VALUES (1)", "DROP TABLE lost");

    List<String> warnings = new ArrayList<>();
    LocationSurvey.of(location.toString(), warnings::add)
        .statements(Engine.HIVE)
        .forEach(hive::execute);

    assertThat(warnings).isEmpty();
    assertThat(hive.run("SELECT `select`, p FROM lost")).containsExactly("1|1");
    assertThat(String.join("\n", hive.run("DESCRIBE lost"))).contains("it's; ${x}", "日本");
  }

  void create(String schema) throws IOException {
    ddl(schema).statements(Engine.HIVE).forEach(hive()::execute);
  }

  History apply(String schema) throws IOException {
    return repository().apply(LoggingSchema.parse(schema), Evolution.LOSSY).after();
  }

  Sync sync(String name) throws IOException, SQLException {
    return new Sync(TableName.of(name), repository().newest(name), repository().toString());
  }

  private CreateTable ddl(String schema) throws IOException {
    CreateTable create = new CreateTable(View.of(apply(schema))).from(repository());
    create.partitionedBy("p");
    return create;
  }

  private Repository repository() {
    return Repository.onDisk(directory.resolve("repository"));
  }
}
