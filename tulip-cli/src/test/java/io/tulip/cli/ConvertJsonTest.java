package io.tulip.cli;

import static io.tulip.cli.Workbench.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertJsonTest {
  private final Workbench bench;

  ConvertJsonTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n", "%s", "\uFEFF%s\r\n\r\n", "[%s]", "[\n%s\n]\n"})
  void everyLayoutGivesTheSameRowsInOrderAcrossBatchesAndBlocks(String layout) throws IOException {
    List<String> rows =
        IntStream.range(0, 70_000).mapToObj(i -> "{'n':" + i + ",'s':'}{ é'}").toList();
    String between = layout.startsWith("[") ? "," : layout.substring(layout.indexOf('s') + 1);
    String text = layout.formatted(String.join(between, rows)).replace('\'', '"');

    assertThat(bench.rows("in.json", text, "--threads 3")).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':2,'s':'a'}       | {'n':1,'s':'a'}
          {'n':2.0,'s':'a'}     | {'n':1.0,'s':'a'}
          {'n':'x','s':'a'}     | {'n':'1','s':'a'}
          {'n':2,'s':'a','z':3} | {'n':1,'s':'a','z':null}
          """)
  void theLastRecordOfALargeInputStillHasItsSayInTheSchema(String last, String first)
      throws IOException {
    List<String> rows = bench.rows("in.json", json("{'n':1,'s':'a'}").repeat(150_000) + json(last));

    assertThat(rows).hasSize(150_001).endsWith(last);
    assertThat(Set.copyOf(rows.subList(0, 150_000))).containsExactly(first);
    assertThat(bench.names("")).containsExactly("in.json", "out.tulip");
  }

  @Test
  void readsFoldersGzipAndStandardInput() throws IOException {
    bench.write("logs/a.log", json("{'n':1}"));
    bench.write("logs/deep/b.gz", gzip(json("{'n':2}")));
    bench.write("logs/_SUCCESS", "not a log");

    bench.pipe(json("{'n':3}"), "convert @logs - -o @out.tulip");

    assertThat(bench.cat("@out.tulip")).containsExactly("{'n':1}", "{'n':2}", "{'n':3}");
  }

  @Test
  void refusesCutGzipAndACutArray() throws IOException {
    byte[] whole = gzip(json("{'n':2}"));
    bench.write("cut.gz", Arrays.copyOf(whole, whole.length - 3));

    assertThat(bench.fail("convert @cut.gz -o @out.tulip"))
        .isEqualTo("tulip: cut.gz: the gzip data is cut or damaged");
    assertThat(bench.failure("cut.json", json("[{'n':1},", "{'n':2}")))
        .contains("cut.json:3: the array is never closed");
  }

  @Test
  void whatCatPrintsConvertsBackToTheSameRowsForEveryType() throws IOException {
    String schema =
        bench.schema(
            """
            b boolean, t tinyint, i int, l bigint, f float, d array<double>, m decimal(5,2),
            w decimal(38,1), c char(3), s string, x binary, day date, ms timestamp(3), ns timestamp,
            a array<boolean not null>, k map<int, struct<z boolean>>""");
    String row =
        "{'b':true,'t':-128,'i':null,'l':-9223372036854775808,'f':0.1,"
            + "'d':['NaN',-0.0,1.0E-300,0.30000000000000004,null],'m':-1.50,"
            + "'w':1234567890123456789012345678901234567.8,'c':'é','s':'\\n\\u001B\\u202e😀','x':'AP8=',"
            + "'day':'1500-01-01','ms':'1969-12-31 23:59:59.5','ns':'2021-03-14 02:30:00.123456789',"
            + "'a':[true,false],'k':{'7':{'z':false},'8':null}}";

    assertThat(bench.rows("in.json", json(row), schema)).containsExactly(row);
  }

  @Test
  void keysMayComeInAnyOrder() throws IOException {
    String text = json("{'c':'x','b':false,'a':{'z':true,'y':1}}", "{'b':true,'c':'y'}");

    assertThat(
            bench.rows(
                "in.json", text, bench.schema("a struct<y int, z boolean>, b boolean, c string")))
        .containsExactly("{'a':{'y':1,'z':true},'b':false,'c':'x'}", "{'a':null,'b':true,'c':'y'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2012/04/11 15:00:07 -0700     | 2012-04-11 22:00:07
          2015-01-01T12:00:01Z          | 2015-01-01 12:00:01
          2015-01-01T12:00:01.25+05:30  | 2015-01-01 06:30:01.25
          10/Oct/2000:13:55:36 -0700    | 2000-10-10 20:55:36
          Tue, 15 Nov 1994 08:12:31 GMT | 1994-11-15 08:12:31
          March 4, 2027 12:05 AM        | 2027-03-04 00:05:00
          12/31/2027 1:05 PM            | 2027-12-31 13:05:00
          """)
  void timesBecomeUtc(String written, String utc) throws IOException {
    assertThat(bench.rows("in.json", json("{'t':'" + written + "'}"), bench.schema("t timestamp")))
        .containsExactly("{'t':'" + utc + "'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int          | 2147483648                 | field v: '2147483648' does not fit int exactly
          bigint       | 1.5                        | field v: '1.5' does not fit bigint exactly
          bigint       | '00501'                    | field v: '00501' does not fit bigint
          double       | 9007199254740993           | field v: '9007199254740993' does not fit double exactly
          float        | 16777217                   | field v: '16777217' does not fit float exactly
          decimal(3,1) | 1.25                       | field v: '1.25' does not fit decimal(3,1) exactly
          decimal(3,1) | 100                        | field v: '100' does not fit decimal(3,1) exactly
          varchar(2)   | 'abc'                      | field v: 'abc' does not fit varchar(2): it is too long
          date         | '2027-02-30'               | field v: '2027-02-30' does not fit date
          timestamp(3) | '2027-01-01 00:00:00.0001' | does not fit timestamp(3) exactly
          struct<a int>| {'a':1,'b':2}              | field v.b: the schema has no such field
          struct<a int>| {'a':1,'a':2}              | field v.a: the record has two values for this field
          struct<a int>| {'a':1,'a':null}           | field v.a: the record has two values for this field
          struct<a int>| {'a':null,'a':1}           | field v.a: the record has two values for this field
          array<int not null> | [null]              | field v: a null does not fit array<int not null>
          string       | 'a                         | field v: malformed JSON
          """)
  void aValueThatWouldChangeFailsTheRunAndNothingIsWritten(String type, String value, String reason)
      throws IOException {
    String message =
        bench.failure("in.json", json("{}", "{'v':" + value + "}"), bench.schema("v " + type));

    assertThat(message).startsWith("tulip: in.json:2: ").contains(reason);
    assertThat(bench.names("")).containsExactly("in.json", "t.schema");
  }

  @Test
  void rejectsKeepsBadRecordsWholeAndTheyHaveNoSayInTheSchema() throws IOException {
    String good = json("{'n':1}").repeat(40_000);
    bench.write(
        "in.json", good + json("{'n':", "{'n':2}", "oops", "{'n':3},'m':{'n':4}}", "{'n':5}"));

    String report = bench.succeed("convert @in.json -o @out.tulip --rejects @bad").err();

    assertThat(report).startsWith("Rejected 3 records, kept in bad\nWrote 40,002 rows");
    assertThat(bench.cat("@out.tulip")).endsWith("{'n':1}", "{'n':2}", "{'n':5}");
    assertThat(Files.readAllLines(bench.directory().resolve("bad")))
        .satisfiesExactly(
            line -> assertThat(line).contains("\"line\":40001,", "\"record\":\"{\\\"n\\\":\"}"),
            line -> assertThat(line).contains("\"line\":40003,", "\"record\":\"oops\"}"),
            line -> assertThat(line).contains("\"line\":40004,", "more after the closing brace"));
  }

  @Test
  void refusesToWriteOverAnInput() throws IOException {
    bench.write("in.json", "{}");

    assertThat(bench.pipe("", "convert @in.json -o @in.json").err())
        .contains("in.json is an input");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 15, 16, 17, 1_000})
  void aMapRefusesARepeatedKey(int size) throws IOException {
    String entries =
        IntStream.range(0, size).mapToObj(i -> "'k." + i + "':1").collect(Collectors.joining(","));
    String good = json("{'m':{" + entries + "}}");
    String schema = bench.schema("m map<string, int>");

    assertThat(bench.rows("in.json", good + good, schema)).hasSize(2);
    assertThat(
            bench.failure("in.json", good + json("{'m':{" + entries + ",'\\u006b.0':2}}"), schema))
        .contains("in.json:2: field m.k.0: the record has two values for this key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'s':'a%sb'}", "{'s':['a%sb']}", "{'s':{'a%sb':1}}", "{'m':{'a%sb':1}}"})
  void illFormedUtf8IsABadRecordWhereverItIs(String record) throws IOException {
    String schema = bench.schema("s string, m map<string, int>");
    for (String bytes : List.of("\300\257", "\340\200\257", "\360\200\200\257")) {
      bench.write(
          "in.json", json(record.formatted(bytes), "{'s':'a good record'}").getBytes(ISO_8859_1));

      assertThat(bench.fail("convert @in.json -o @out.tulip " + schema))
          .contains("in.json:1", "this is not UTF-8");
    }
  }

  @Test
  void eachMalformedRecordOfOneLineIsSetAsideAlone() throws IOException {
    String text = json("{'n':1}{'n':x}".repeat(100), "{'n':y}{'n':1}");

    assertThat(bench.rows("in.json", text, "--rejects @bad")).hasSize(101).containsOnly("{'n':1}");
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
