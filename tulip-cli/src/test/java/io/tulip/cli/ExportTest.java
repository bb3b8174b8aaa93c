package io.tulip.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.Manifest;
import io.tulip.core.compact.Swap;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.History;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTest {
  private static final String V1 = "t #0000000a v1 { 1: id int, 2: status int }";
  private static final String V2 =
      "t #0000000a v2 { 1: id int, 2: status int until 2, 3: code string since 2 from 2 }";
  private static final String TIMES = "t v1 { 1: ts timestamp attributes(zone = 'local') }";

  private final Workbench bench;

  ExportTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @Test
  void oldRowsHaveTheNewestColumnsAndThoseOfTheirPartitions() throws Exception {
    bench.file("t/ds=a%3Ab%2F+%zz/hr=1/f", V1, "{'id':1,'status':200}");
    bench.file("t/ds=b/hr=__HIVE_DEFAULT_PARTITION__/f", V2, "{'id':2,'code':'gone'}");
    bench.file("t/ds=c/sub/id=9/f", V1, "{'id':3}");
    bench.write("t/ds=d/empty", "");
    assertThat(bench.succeed("convert @t -o @out.parquet").err())
        .startsWith("Wrote 3 rows to out.parquet");
    assertThat(duckDb("SELECT id, code, ds, hr, id_ FROM '@out.parquet'"))
        .containsExactly("1|200|a:b/+%zz|1|null", "2|gone|b|null|null", "3|null|c|null|9");
    bench.succeed("convert @t -o @out");
    assertThat(bench.cat("@out"))
        .startsWith("{'id':1,'code':'200','ds':'a:b/+%zz','hr':'1','id_':null}");
    assertThat(csv("@t/ds=b")).containsExactly("id,code,hr", "2,gone,");
    assertThat(csv("@t/ds=b @t/ds=c --columns DS,id")).containsExactly("ds,id", "b,2", "c,3");
  }

  @Test
  void aPartitionsEscapesAreUtf8() throws Exception {
    bench.file("t/city=Orl%C3%A9ans/f", V1, "{'id':1}");
    assertThat(csv("@t --columns city")).containsExactly("city", "Orléans");
  }

  @Test
  void aTablesNoteCounts() throws Exception {
    bench.file("t/f", V1, "{'id':1,'status':200}");
    bench.write("t/_tulip/0000000a.v2.table", V2);
    bench.succeed("convert @t -o @out.orc");
    assertThat(OtherReaders.orc(path("out.orc"))).containsExactly("{\"id\":1,\"code\":\"200\"}");
    assertThat(bench.fail("convert @t/f -o @t/out.parquet"))
        .contains("this directory is a table's");
  }

  @Test
  void theRowsOfAKilledCompactionAreExportedOnce() throws Exception {
    Place input = Place.local(bench.file("t/ds=1/f", V1, "{'id':1}"));
    Swap swap = new Swap(Bucket.NONE.newMergedName());
    Place merged = Place.local(Files.copy(path("t/ds=1/f"), path("t/ds=1/" + swap.merged())));
    var replaced = new Manifest.Replaced(input.requireStamp(), Manifest.checksum(input));
    bench.write(
        "t/ds=1/" + swap.manifestName(),
        new Manifest(merged.requireStamp(), List.of(replaced), List.of(), "").text());
    bench.succeed("convert @t -o @out.parquet");
    assertThat(duckDb("SELECT id, ds FROM '@out.parquet'")).containsExactly("1|1");
  }

  @Test
  void aContainerThatARetypeHasMadeNullLeavesNoEntries() throws Exception {
    String before = "t #0000000a v1 { 1: m map<string, string> }";
    String after =
        "t #0000000a v2 { 1: m map<string, string> until 2, 2: m map<int, string> since 2 from 1 }";
    bench.file("t/a", before, "{'m':{'x':'a','y':'b','1':'c'}}", "{'m':{'2':'d'}}");
    bench.file("t/b", after, "{'m':{}}");
    bench.succeed("convert @t -o @out.parquet");
    bench.succeed("convert @t -o @out.orc");
    bench.succeed("convert @t -o @out.tulip");
    bench.redirect("cat @t --format arrow", "out.arrow");
    assertThat(duckDb("FROM '@out.parquet'")).containsExactly("null", "{2=d}", "{}");
    assertThat(OtherReaders.arrow(path("out.arrow")))
        .containsExactly("{\"m\":null}", "{\"m\":{\"2\":\"d\"}}", "{\"m\":{}}")
        .isEqualTo(OtherReaders.orc(path("out.orc")))
        .isEqualTo(bench.succeed("cat @out.tulip").out().lines().toList());
  }

  @Test
  void unrelatedFilesAreMatchedByNameOrRefused() throws IOException {
    bench.file("a", V1, "{'id':1,'status':200}");
    bench.file(
        "b", "u #0000000b v1 { 1: note string, 2: id bigint }", "{'id':9876543210,'note':'x'}");
    assertThat(csv("@a @b")).containsExactly("id,status,note", "1,200,", "9876543210,,x");
    bench.file("c", V2, "{'id':3}");
    assertThat(bench.fail("cat @a @b @c --format csv"))
        .contains("a: the files are of several schemas");
    bench.file("local", TIMES, "{}");
    bench.file("instant", "t v1 { 1: id int, 2: ts timestamp }", "{}");
    assertThat(bench.fail("cat @local @instant --format arrow"))
        .contains("ts has local times in some files");
  }

  @Test
  void manyPiecesKeepTheirOrderAndALimitCutsThem() throws Exception {
    int count = 270_000;
    try (TulipWriter file =
        TulipWriter.create(path("big"), History.parse("t v1 { 1: id int, 2: s string }"))) {
      for (int id = 0; id < count; id++) {
        file.write(Map.of("id", id, "s", "s" + id / 3));
      }
    }
    bench.succeed("convert @big -o @out.parquet --threads 2");
    assertThat(
            duckDb(
                "SELECT count(*) FROM read_parquet('@out.parquet', file_row_number = true) WHERE id = file_row_number AND s = 's' || (id // 3)"))
        .containsExactly("" + count);
    bench.succeed("convert @big -o @out.orc --threads 2");
    List<String> rows = OtherReaders.orc(path("out.orc"));
    assertThat(rows.size()).isEqualTo(count);
    assertThat(
            IntStream.range(0, count).filter(id -> !rows.get(id).startsWith("{\"id\":" + id + ",")))
        .isEmpty();
    bench.redirect(
        "cat @big --format arrow --limit 3 --columns s --where",
        "out.arrow",
        "id IN (3, 70000, 200001, 269999)");
    assertThat(OtherReaders.arrow(path("out.arrow")))
        .containsExactly("{\"s\":\"s1\"}", "{\"s\":\"s23333\"}", "{\"s\":\"s66667\"}");
    assertThat(csv("@big --limit 0")).containsExactly("id,s");
  }

  @Test
  void catTakesItsOptions() throws IOException {
    bench.file("t/ds=1/f", V1, "{'id':1,'status':200}");
    bench.file("t/ds=2/f", V2, "{'id':2,'code':'gone'}");
    assertThat(csv("@t --where code='200'")).containsExactly("id,code,ds", "1,200,1");
    assertThat(csv("@t --all"))
        .containsExactly("id,status__2,code,tulip__meta,ds", "1,200,,,1", "2,,gone,,2");
    assertThat(wrongCall("cat @t --format csv --columns status"))
        .contains("no column status; there are id, code, ds");
    assertThat(wrongCall("cat @t --format csv --where ds='1'")).contains("ds is a partition's key");
  }

  @Test
  void farTimesAreMicrosecondsUnlessThatLosesADigit() throws Exception {
    bench.file("far", TIMES, "{'ts':'9999-12-31 23:59:59.999999'}");
    bench.succeed("convert @far -o @far.parquet");
    assertThat(duckDb("FROM '@far.parquet'")).containsExactly("9999-12-31 23:59:59.999999");
    assertThat(bench.fail("convert @far -o @x.parquet --timestamps nanos"))
        .contains("1677 to 2262");

    bench.file("fine", TIMES, "{'ts':'9999-12-31 23:59:59.999999999'}");
    assertThat(bench.fail("convert @fine -o @x.parquet"))
        .contains("fine: column ts holds 9999-12-31 23:59:59.999999999", "--timestamps micros");
    assertThat(bench.fail("convert @rows.json --schema @history -o @x.parquet"))
        .startsWith("tulip: column ts holds");
    assertThat(bench.names("")).noneMatch(name -> name.contains("x.parquet"));
    bench.succeed("convert @fine -o @x.parquet --timestamps micros");
    assertThat(duckDb("FROM '@x.parquet'")).containsExactly("9999-12-31 23:59:59.999999");
    bench.succeed("convert @fine -o @x.orc");
    assertThat(OtherReaders.orc(path("x.orc")))
        .containsExactly("{\"ts\":\"9999-12-31 23:59:59.999999999\"}");
  }

  @Test
  void orcRefusesOnlyTheTimesThatItWouldMisread() throws IOException {
    bench.file(
        "near", TIMES, "{'ts':'1969-12-31 23:59:59.000999'}", "{'ts':'1969-12-31 23:59:58.500'}");
    bench.succeed("convert @near -o @x.orc");
    assertThat(OtherReaders.orc(path("x.orc")))
        .containsExactly(
            "{\"ts\":\"1969-12-31 23:59:59.000999\"}", "{\"ts\":\"1969-12-31 23:59:58.500\"}");
    bench.file("in", TIMES, "{'ts':'1969-12-31 23:59:59.5'}");
    assertThat(bench.fail("convert @in -o @x.orc")).contains("last second before 1970");
  }

  @Test
  void whatOnlyOrcCanHoldIsRefusedElsewhere() throws IOException {
    // Bare rows: a string of the bytes 'a' and 0xff; a map that has the key 'k' twice.
    writeBareRow("text", "t v1 { 1: s string }", "\u0018\2a\u00ff\0");
    writeBareRow("map", "t v1 { 1: m map<string, int not null> }", "\u001b\2\u0085\1k\2\1k\4\0");
    assertThat(bench.fail("convert @text -o @x.parquet"))
        .contains("text: column s holds text that is not UTF-8: 'a\ufffd'");
    assertThat(bench.fail("convert @map -o @x.parquet"))
        .contains("map: column m holds a map that has the key 'k' twice");
    assertThat(csv("@text")).containsExactly("s", "a\ufffd");
    bench.succeed("convert @text -o @text.orc");
    bench.succeed("convert @map -o @map.orc");
    try (var text = OtherReaders.openOrc(path("text.orc"));
        var map = OtherReaders.openOrc(path("map.orc"))) {
      assertThat(text.getStatistics()[1].toString()).endsWith("sum: 2");
      assertThat(map.getStatistics()[3].toString()).endsWith("min: 1 max: 2 sum: 3");
    }
  }

  @Test
  void anArrowStreamThatFailsDoesNotPassForWhole() throws IOException {
    writeBareRow("text", "t v1 { 1: s string }", "\u0018\2a\u00ff\0");
    assertThat(bench.redirect("cat @text --format arrow", "out.arrow").err()).contains("not UTF-8");
    assertThat(OtherReaders.arrowSchema(path("out.arrow"))).contains("s: Utf8");
    assertThatThrownBy(() -> OtherReaders.arrow(path("out.arrow"))).isInstanceOf(Exception.class);
  }

  @Test
  void csvKeepsTextFromBeingObeyed() throws IOException {
    bench.file(
        "f",
        "t v1 { 1: `=a` string, 2: n int, 3: b binary, 4: l array<string> }",
        "{'=a':'=1+1','n':-5,'b':'+w==','l':['\\u001b',null]}",
        "{'=a':' @x,y'}",
        "{'=a':'-5'}",
        "{'=a':'\\tx'}",
        "{'=a':'\\r+x'}",
        "{'=a':'a;=b'}",
        "{'=a':'\\u001b[2J\\u009b\\u202e$1\\r\\nx'}",
        "{'=a':''}",
        "{}");
    assertThat(bench.succeed("cat @f --format csv").out())
        .isEqualTo(
            """
            '=a,n,b,l
            '=1+1,-5,'+w==,"[""\\u001B"",null]"
            "' @x,y",,,
            '-5,,,
            "'\tx",,,
            '\\r+x,,,
            "a;=b",,,
            "\\u001b[2J\\u009b\\u202e$1\r
            x",,,
            "",,,
            ,,,
            """);
  }

  @Test
  void aTerminalGetsNoArrowAndNoControlCharacter() throws IOException {
    bench.file("f", "t v1 { 1: s string }", "{'s':'a\\tb\\r\\nc'}");
    System.setProperty("tulip.terminal", "true");
    try {
      assertThat(wrongCall("cat @f --format arrow")).contains("Arrow is binary");
      assertThat(csv("@f")).containsExactly("s", "a\\tb\\r\\nc");
    } finally {
      System.clearProperty("tulip.terminal");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x.avro, End the name in",
    "x.CSV, --format csv",
    "x.xlsx, --format csv",
    "x.json, --format json",
    "x.arrow, --format arrow",
    "x.parquet.gz, compressed already"
  })
  void anExtensionOfAnotherFormatIsRefused(String name, String remedy) throws IOException {
    bench.write("in.json", "{\"a\":1}");
    assertThat(wrongCall("convert @in.json -o @" + name)).contains("cannot write a .", remedy);
    assertThat(bench.names("")).containsExactly("in.json");
  }

  @Test
  void anOutputAmongTheInputsIsRefused() throws IOException {
    bench.file("t/ds=1/f", V1, "{'id':1}");
    Files.createSymbolicLink(path("link"), path("t"));
    for (String call :
        List.of(
            "@t -o @t/x.parquet",
            "@t -o @link/new/x.orc",
            "@t/ds=1 -o @t/x.tulip",
            "@link/ds=1/f -o @t/ds=1/f")) {
      assertThat(bench.fail("convert " + call)).contains("would be among the inputs");
    }
    bench.succeed("convert @t -o @t.parquet");
    bench.write("t/ds=1/g.json", "{}");
    assertThat(bench.fail("convert @t -o @t.parquet")).contains("g.json: this is not a Tulip file");
    assertThat(wrongCall("convert @t/ds=1/f -o @x --schema @history"))
        .contains("not for Tulip files");
  }

  @ParameterizedTest
  @CsvSource({
    "t/ds=1/f, rw-r-----, t",
    "t/ds=1, rwxr-x---, t",
    "t, rwx------, t/ds=1/f",
    "rows.json, rw-------, rows.json"
  })
  void theOutputOfARestrictedInputIsPrivate(String restricted, String mode, String input)
      throws IOException {
    bench.file("t/ds=1/f", V1, "{'id':1}");
    bench.succeed("convert @%s -o @open.parquet".formatted(input));
    assertThat(modeOf("open.parquet")).isEqualTo(modeOf("history"));
    Files.setPosixFilePermissions(path(restricted), PosixFilePermissions.fromString(mode));
    bench.succeed("convert @%s -o @x.parquet".formatted(input));
    assertThat(modeOf("x.parquet")).isEqualTo("rw-------");
  }

  private String modeOf(String name) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path(name)));
  }

  private void writeBareRow(String name, String history, String row) throws IOException {
    try (TulipWriter file = TulipWriter.create(path(name), History.parse(history))) {
      file.write(row.getBytes(ISO_8859_1), 0, row.length());
    }
  }

  private String wrongCall(String call) {
    Workbench.Outcome outcome = bench.pipe("", call);
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
    return outcome.err();
  }

  private List<String> csv(String arguments) {
    return bench.succeed("cat --format csv " + arguments).out().lines().toList();
  }

  private List<String> duckDb(String query) throws SQLException {
    return OtherReaders.duckDb(bench.directory(), query);
  }

  private Path path(String name) {
    return bench.directory().resolve(name);
  }
}
