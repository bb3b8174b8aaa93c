package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.file.TulipFile;
import io.tulip.core.storage.Place;
import io.tulip.ingest.records.InputFile;
import io.tulip.it.data.Checkout;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Days whose types differ, on a real Hive. */
class DriftIT {
  private static final Path OLD_RELEASE =
      Checkout.ROOT.resolve("it-tests/src/test/resources/release-0.1.0");

  @RegisterExtension static final TestHive hive = new TestHive(Map.of());

  @TempDir Path directory;

  private Partitioning partitioning = new Partitioning(Map.of(), Map.of());
  private Path rejects;

  @Test
  void anObjectWhereAStringWasAndAnArrayWhereAnObjectWasGoToSiblings() throws Exception {
    ingest("actors", "{'actor':'a','ctx':{'user':7}}");
    List<String> report = ingest("actors", "{'actor':{'id':1},'ctx':[]}\n{'ctx':{'user':'me'}}");

    assertThat(report)
        .containsExactly(
            "Table actors now has actors v2",
            "  add ctx.user__text string, add actor__struct struct, add ctx__text string",
            "Put 3 values in sibling columns: actor__struct (1), ctx.user__text (1), ctx__text (1)",
            "Added 2 rows to actors");
    assertThat(
            hive.run(
                "SELECT actor, actor__struct.id, ctx.`user`, ctx.user__text, ctx__text FROM actors"))
        .containsExactlyInAnyOrder(
            "a|NULL|7|NULL|NULL", "NULL|1|NULL|NULL|[]", "NULL|NULL|NULL|me|NULL");
  }

  @Test
  void integersThatMeetAFractionBecomeDoublesUnlessOneIsTooLarge() throws Exception {
    ingest("durations", "{'dur':0,'ids':[{'n':9007199254740993}]}{'dur':9}");
    ingest("durations", "{'dur':0.00018405914306640625,'ids':[{'n':0.5}]}{'dur':12.5}");

    assertThat(hive.run("SELECT max(dur), sum(if(dur = 9, 1, 0)), max(ids[0].n) FROM durations"))
        .containsExactly("12.5|1|9007199254740993.0");
    assertThat(hive.run("SELECT dur FROM durations WHERE dur > 8.5"))
        .containsExactlyInAnyOrder("9.0", "12.5");
  }

  @Test
  void equalRecordsReadAlikeWhateverCameBetween() throws Exception {
    String values = "'code':200,'ok':true,'t':'2027-01-02T10:00:00Z'}";
    ingest("alike", "{'id':1," + values);
    ingest("alike", "{'id':2,'code':200.5}");
    ingest("alike", "{'id':3," + values + "{'id':4,'code':'timeout','ok':'unknown','t':''}");

    assertThat(hive.run("SELECT * FROM alike WHERE id != 2"))
        .containsExactlyInAnyOrder(
            "1|200.0|true|2027-01-02 10:00:00|NULL|NULL|NULL",
            "3|200.0|true|2027-01-02 10:00:00|NULL|NULL|NULL",
            "4|NULL|NULL|NULL|timeout|unknown|");
  }

  @Test
  void aDroppedKeyStaysOutAndRenamedAndCommentedOnesGoOn() throws Exception {
    ingest("edited", "{'Secret Key':'s1','User Id':1,'Price $':1.5,'n':1,'g':{'pin':'s2','x':1}}");
    hive.execute("ALTER TABLE edited DROP COLUMN secret_key");
    hive.execute("ALTER TABLE edited CHANGE COLUMN g g struct<x: bigint>");
    hive.execute("ALTER TABLE edited CHANGE COLUMN user_id visitor bigint");
    hive.execute("ALTER TABLE edited CHANGE COLUMN price price double COMMENT 'In dollars'");
    rejects = directory.resolve("rejects");

    List<String> report =
        ingest(
            "edited",
            """
            {'Secret Key':'s3','User Id':2,'Price $':2.5,'g':[{'pin':'s4','x':2}]}
            {'secret key':'s5','n':1,'n':2,'g':{'pin':'s6'}}
            {'Secret Key':s7}
            {'n':oops}
            """);

    assertThat(report).contains("Left out 1 value of dropped columns: secret_key (1)");
    assertThat(hive.run("SELECT * FROM edited"))
        .containsExactlyInAnyOrder("1|1.5|1|{\"x\":1}|NULL", "2|2.5|NULL|NULL|[{\"x\":2}]");
    assertThat(rejects)
        .content()
        .hasLineCount(3)
        .doesNotContainPattern("s[3-7]")
        .contains("{\\\"n\\\":1,\\\"n\\\":2,\\\"g\\\":{}}", "oops}");

    hive.execute("ALTER TABLE edited ADD COLUMNS (secret_key string)");
    ingest("edited", "{'Secret Key':'s8'}");
    assertThat(hive.run("SELECT secret_key FROM edited"))
        .containsExactlyInAnyOrder("NULL", "NULL", "s8");
  }

  @Test
  void whatOneRunWouldKeepApartTwoRunsDoToo() throws Exception {
    ingest("apart", "{'Price $':1,'a.b':2,'t':'2027-01-02T10:00:00+02:00'}");
    ingest("apart", "{'price':3,'a_b':4,'t':'2027-01-02 10:00:00'}");

    assertThat(hive.run("SELECT * FROM apart"))
        .containsExactlyInAnyOrder(
            "1|2|2027-01-02 08:00:00|NULL|NULL|NULL", "NULL|NULL|NULL|3|4|2027-01-02 10:00:00");
  }

  @Test
  void aSiblingIsPromotedByRenames() throws Exception {
    ingest("promoted", "{'id':1,'actor':'ann','code':200}");
    ingest("promoted", "{'id':2,'actor':{'login':'bob'},'code':'E1'}");
    hive.execute("ALTER TABLE promoted CHANGE COLUMN actor actor_name string");
    hive.execute("ALTER TABLE promoted CHANGE COLUMN actor__struct actor struct<login: string>");
    hive.execute("ALTER TABLE promoted DROP COLUMN code");
    hive.execute("ALTER TABLE promoted CHANGE COLUMN code__text code string");

    ingest("promoted", "{'id':3,'actor':{'login':'cy'},'code':404}{'id':4,'actor':'di'}");

    assertThat(hive.run("SELECT * FROM promoted"))
        .containsExactlyInAnyOrder(
            "1|ann|NULL|NULL",
            "2|NULL|{\"login\":\"bob\"}|E1",
            "3|NULL|{\"login\":\"cy\"}|404",
            "4|di|NULL|NULL");
  }

  @Test
  void epochNumbersGiveDaysAndHoursAndAreRefusedBare() throws Exception {
    String records =
        "{'time':1798761600}{'time':1798790400123}{'time':1798848000789000}{'time':1798851600000000000}";
    partitioning = new Partitioning(Map.of(), Map.of("ds", "time"));
    rejects = directory.resolve("rejects");
    assertThatThrownBy(() -> ingest("epochs", records)).hasMessageContaining("day(time)");

    partitioning =
        new Partitioning(Map.of(), new TreeMap<>(Map.of("ds", "day(time)", "hr", "hour(time)")));
    ingest("epochs", records);
    ingest("epochs", "{'time':1798761600.25}{'time':'2027-01-03T01:30:00+02:00'}{'time':20270104}");

    assertThat(hive.run("SELECT ds, hr, count(*) FROM epochs GROUP BY ds, hr"))
        .containsExactlyInAnyOrder(
            "2027-01-01|00|2",
            "2027-01-01|08|1",
            "2027-01-02|00|1",
            "2027-01-02|01|1",
            "2027-01-02|23|1");
    assertThat(rejects).content().contains("is neither a time nor an epoch number");
  }

  /** The file, and so the history, are as that release wrote them. */
  @Test
  void aTableThatTheFirstReleaseMadeKeepsWhatItsCommentsSaid() throws Exception {
    Place file =
        Place.local(OLD_RELEASE).list().stream()
            .filter(each -> each.name().endsWith(".tulip"))
            .findAny()
            .orElseThrow();
    try (TulipFile old = TulipFile.open(file)) {
      hive.create("old", old.header().orElseThrow().writer().history().toString());
    }
    partitioning = new Partitioning(Map.of("p", "a"), Map.of());
    hive.execute("ALTER TABLE old ADD PARTITION (p = 'a')");
    Files.copy(
        Path.of(file.toString()), hive.table("old").directory().resolve("p=a/" + file.name()));
    hive.execute("ALTER TABLE old CHANGE COLUMN cost_total cost double COMMENT 'In dollars'");
    hive.execute("ALTER TABLE old DROP COLUMN secret_key");

    assertThat(
            new Ingest(hive.connection(), partitioning, SchemaChoice.Policy.EVOLVE, null)
                .run("old", InputFile.of(Place.local(OLD_RELEASE.resolve("input.jsonl")))))
        .anyMatch(line -> line.startsWith("Skipped"));
    ingest("old", "{'Cost Total $':3.5,'Secret Key':'s3','tags':[7],'v':{'a':2},'ctx':{'k':1}}");

    assertThat(
            hive.run("SELECT cost, tags, v, ctx FROM old").stream()
                .map(row -> row.replace('"', '\'')))
        .containsExactlyInAnyOrder(
            "1.5|[]|1|{'k':null}", "2.5|[]|{'a':1}|{'k':null}", "3.5|[7]|{'a':2}|{'k':1}");
    assertThat(hive.run("DESCRIBE old"))
        .contains("tags|array<bigint>|")
        .noneMatch(line -> line.contains("secret"));
  }

  private List<String> ingest(String table, String records) throws IOException, SQLException {
    return new Ingest(
            hive.connection(),
            partitioning,
            SchemaChoice.Policy.EVOLVE,
            rejects == null ? null : Place.local(rejects))
        .run(table, "in.json", records.replace('\'', '"'));
  }
}
