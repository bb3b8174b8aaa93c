package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.testing.OracleWriter;
import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BadFilesIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String HISTORY = "t #0000000a v1 {1: n int, 2: s string}";
  private static final byte[] FILE =
      TulipFiles.of(HISTORY, 1, List.of(row(1, "first"), row(2, "second"), row(3, "third")));

  @Test
  void aFileOfNoBytesHasNoRows() {
    hive.create("hollow", HISTORY).add("1", new byte[0]).add("2", new byte[0]).add("2", FILE);

    hive.query("SELECT n FROM hollow").returns("1", "2", "3");
  }

  @Test
  void aFailedReadDoesNotEmptyTheNextQuery() {
    hive.create("patchy", HISTORY).add("good", FILE).add("bad", TulipFiles.damage(FILE, "second"));

    hive.query("SELECT s FROM patchy").in(VECTORIZED).failsWith("checksum");
    hive.query("SELECT s FROM patchy WHERE p = 'good'")
        .in(VECTORIZED)
        .returns("first", "second", "third");
  }

  @Test
  void aCutFileIsNamedWithItsLength() {
    hive.create("cut", HISTORY).add("1", Arrays.copyOf(FILE, FILE.length - 1));

    hive.query("SELECT n FROM cut")
        .failsWith("p=1/added-0", "the file is cut", "offset " + (FILE.length - 1));
  }

  @Test
  void aFileOfAnotherFormatIsNamed() {
    hive.create("foreign_format", HISTORY).add("1", "PAR1 and so on".getBytes(UTF_8));

    hive.query("SELECT n FROM foreign_format")
        .failsWith("p=1/added-0", "not a Tulip file", "Parquet");
  }

  @Test
  void aFileOfAnotherSchemaIsNamedWithTheDifference() {
    hive.create("stray", HISTORY).add("1", "t v1 {1: n int, 2: other string}", row(1, "x"));

    hive.query("SELECT n FROM stray")
        .failsWith("p=1/added-0", "2: other string", "2: s string", "Move the file");
    hive.query("SELECT count(*) FROM stray").inTasks().failsWith("from another schema");
  }

  @Test
  void aTableCreatedAgainOverItsFilesIsToldHowToGetItsHistoryBack() {
    String create =
        "CREATE EXTERNAL TABLE again PARTITIONED BY (p string) STORED AS TULIP TBLPROPERTIES (%s)";
    hive.execute(create.formatted(Table.properties(HISTORY)));
    Table table = hive.table("again").add("1", FILE);
    hive.execute("DROP TABLE again");
    String other = create.formatted(Table.properties(HISTORY.replace("0a", "0b")));
    assertThat(hive.failure(other)).contains("#0000000a", "#0000000b", "tulip table ddl LOCATION");
    hive.run(other, TestHive.UNGUARDED);
    hive.execute("MSCK REPAIR TABLE again");

    hive.query("SELECT n FROM again")
        .failsWith("p=1/added-0", "#0000000a", "#0000000b", "tulip table ddl LOCATION");
    table.publish(HISTORY);
    hive.query("SELECT n FROM again").in(FETCH).returns("1", "2", "3");
  }

  @Test
  void aDamagedBlockFailsTheQueryUnlessItsOwnTableSaysToSkip() {
    byte[] damaged = TulipFiles.damage(FILE, "second");
    hive.create("strict", HISTORY).add("1", damaged);
    hive.create("lenient", HISTORY).add("1", damaged).set("tulip.on.corrupt", "skip");

    hive.query("SELECT n, s FROM lenient").returns("1|first", "3|third");
    hive.query("SELECT n, s FROM strict").failsWith("p=1/added-0", "offset", "checksum");
    hive.query("SELECT s FROM lenient UNION ALL SELECT s FROM strict")
        .inTasks()
        .failsWith("strict/p=1/added-0");
  }

  @Test
  void skippingIsLoggedAndHoldsUnderACombiningInputFormat() throws IOException {
    hive.create("combined", HISTORY)
        .add("1", TulipFiles.damage(FILE, "first"))
        .set("tulip.on.corrupt", "skip");

    hive.query("SELECT n, s FROM combined")
        .inTasks()
        .with("hive.tez.input.format", "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat")
        .returns("2|second", "3|third");
    assertThat(hive.log()).containsPattern("Skipping 1 corrupt row.*combined/p=1/added-0");
  }

  @Test
  void rowsThatTheHistoryDoesNotAllowAreSkippedOneByOne() {
    String strict = "t v1 {1: n int, 2: s varchar(2)}";
    StructType loose = History.parse(HISTORY).columns();
    List<byte[]> rows =
        List.of(
            OracleWriter.write(loose, row(1, "a")),
            OracleWriter.write(History.parse("t v1 {1: n string}").columns(), row("two")),
            OracleWriter.write(loose, row(3, "too long")),
            OracleWriter.write(loose, row(4, "b")));
    Table table = hive.create("unfit", strict).add("1", TulipFiles.ofEncoded(strict, 9, rows));

    hive.query("SELECT s FROM unfit").in(FETCH).failsWith("p=1/added-0", "not a varchar(2)");
    table.set("tulip.on.corrupt", "skip");
    hive.query("SELECT n, s FROM unfit").returns("1|a", "4|b");
  }

  @Test
  void theTablesHistoryAndNotTheFilesSaysWhichRowsAreSkipped() {
    StructType strings = History.parse("t v1 {1: n int, 2: old string, 3: added string}").columns();
    List<byte[]> rows =
        List.of(
            OracleWriter.write(strings, row(1, "bad but dropped", null)),
            OracleWriter.write(strings, row(2, null, "bad")));
    hive.create("moved_on", "t v2 {1: n int, 2: old int until 2, 3: added int since 2}")
        .add("1", TulipFiles.ofEncoded("t v1 {1: n int, 2: old int}", 9, rows))
        .set("tulip.on.corrupt", "skip");

    hive.query("SELECT n, added FROM moved_on").returns("1|NULL");
  }

  @Test
  void aKnownIdOfTheWrongWireTypeNamesItsField() {
    byte[] wrong = OracleWriter.write(History.parse("t v1 {1: n string}").columns(), row("one"));
    hive.create("miswired", HISTORY).add("1", TulipFiles.ofEncoded(HISTORY, 1, List.of(wrong)));

    hive.query("SELECT n FROM miswired").failsWith("p=1/added-0", "field n");
  }
}
