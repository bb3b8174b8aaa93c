package io.tulip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as servers write them, wrapped, compressed, or with values that other values explain. */
class ConvertLogsTest {
  private static final String ACCESS =
      """
      10.0.0.1 - - [02/Jan/2027:10:00:00 +0100] "GET /é?q=1,2 HTTP/1.1" 200 134 "-" "curl \\"8\\""
      ::1 - ann lee [02/Jan/2027:10:00:01 +0100] "\\x16\\x03" 400 -
      """;

  private final Workbench bench;

  ConvertLogsTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1.2.3.4 - - [02/Jan/2027:10:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "a, b" | --pattern combined
          [Sat Jan 02 10:00:00 2027] [notice] started/[Sat Jan 02] [error] failed    | --from lines
          Jan 2 10:00:00 host up, fine~Jan 2 10:00:01 host down, sad                 | --from lines
          2027-01-02 10:00:00,123 INFO up~2027-01-02 10:00:01,456 WARN down          | --from lines
          started~stopped                                                            | --from lines
          level=info msg=a,b~level=warn msg=c,d                                      | --from logfmt
          version srcaddr bytes~2 10.0.0.1 840                                       | --delimiter ' '
          """)
  void aRawLogIsNotTakenForATableAndTheMessageNamesItsOption(String lines, String option)
      throws IOException {
    assertThat(bench.failure("app.log", lines.replace('~', '\n')))
        .contains("neither JSON nor a table", option);
  }

  @Test
  void eachLineIsKeptWhole() throws IOException {
    assertThat(bench.rows("app.log", "2027-01-02\r\n\r\n 7, x", "--from lines"))
        .containsExactly("{'line':'2027-01-02'}", "{'line':' 7, x'}");
  }

  @Test
  void logfmtHasQuotesFlagsAndLists() throws IOException {
    assertThat(
            bench.rows(
                "app.log",
                "n=1 msg=\"a \\\"b\\\"\" ports=80,443 hot\nn= msg=\"C:\\dir\"\n",
                "--from logfmt"))
        .containsExactly(
            "{'n':1,'msg':'a \\'b\\'','ports':'80,443','hot':true}",
            "{'n':null,'msg':'C:\\\\dir','ports':null,'hot':null}");
    assertThat(bench.failure("app.log", "n=1\npanic: oh no\n", "--from logfmt"))
        .contains("app.log:2", "no key=value");
    assertThat(bench.failure("app.log", "m=\"cut\n", "--from logfmt"))
        .contains("app.log:1", "quote");
  }

  @Test
  void fieldsLinesNameTheValuesAfterThem() throws IOException {
    String log =
        "#Version: 1.0\n#Fields: date sc-bytes\n2027-01-02 512\n#Fields: sc-bytes cs(Agent)\n- \"a b\" \n";
    assertThat(bench.rows("u_ex.log", log))
        .containsExactly(
            "{'date':'2027-01-02','sc_bytes':512,'cs_agent':null}",
            "{'date':null,'sc_bytes':null,'cs_agent':'a b'}");
    assertThat(
            bench.rows(
                "conn.log",
                "#separator \\x09\n#fields\tid.orig_p\tnote\n#types\tport\tstring\n53\t(empty)\n-\ta \"b\n#close\tx\n"))
        .containsExactly("{'id_orig_p':53,'note':''}", "{'id_orig_p':null,'note':'a \\'b'}");
    assertThat(bench.failure("x.log", "#Fields: a b\n1 2 3\n"))
        .contains("x.log:2", "3 values where #Fields names 2");
  }

  @Test
  void anAccessLogHasTypedColumns() throws IOException {
    bench.rows("access.log", ACCESS, "--pattern combined");

    assertThat(bench.cat("@out.tulip --format sparse"))
        .containsExactly(
            "{'client':'10.0.0.1','time':'2027-01-02 09:00:00','method':'GET','path':'/é?q=1,2','protocol':'HTTP/1.1','status':200,'bytes':134,'user_agent':'curl \\\\\\'8\\\\\\''}",
            "{'client':'::1','remote_user':'ann lee','time':'2027-01-02 09:00:01','request':'\\\\x16\\\\x03','status':400}");
  }

  @Test
  void aPatternsNamedGroupsAreTheColumns() throws IOException {
    String option = "--pattern [(?<x>]*(?P<log_level>\\w+):(?<ms>\\d+)?(.*)";
    assertThat(bench.rows("app.log", "(warn:12 x\ninfo:\n", option))
        .containsExactly("{'log_level':'warn','ms':12}", "{'log_level':'info','ms':null}");
    assertThat(bench.failure("app.log", "a:1\n!\n", option))
        .contains("app.log:2", "does not match");
    assertThat(bench.pipe("", "convert - -o @x --pattern (.*)").err()).contains("named groups");
  }

  @Test
  void wrappedRecordsGiveARowEachAndAHintWithoutTheOption() throws IOException {
    String wrapper =
        "{'a':[{'no':1}],'s':'}\\'','data':{'x':{},'items':[{'n':1},\n{'n':2}],'z':3}}\n"
            .replace('\'', '"');
    assertThat(bench.rows("in.json", wrapper.repeat(2), "--records data.items"))
        .containsExactly("{'n':1}", "{'n':2}", "{'n':1}", "{'n':2}");
    assertThat(bench.failure("in.json", wrapper, "--records items"))
        .contains("in.json:2", "no array at items");
    assertThat(
            bench.failure(
                "in.json", wrapper.substring(0, wrapper.length() - 2), "--records data.items"))
        .contains("never closed");
    assertThat(bench.pipe("{\"Records\":[{\"n\":1}]}", "convert - -o @out.tulip").err())
        .contains("pass --records Records");
  }

  /** This test's heap is 256 MiB, in which one record may have 16. */
  @Test
  void aWrapperMayBeLargerThanAnyRecord() throws IOException {
    String record = "{\"s\":\"" + "x".repeat(1_000) + "\"}";
    bench.write("in.json", "{\"Records\":[" + (record + ",").repeat(20_000) + record + "]}");

    assertThat(bench.fail("convert @in.json -o @out.tulip")).contains("--records");
    assertThat(bench.succeed("convert @in.json -o @out.tulip --records Records").err())
        .contains("20,001 rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zstd", "bzip2", "xz", "lz4-framed", "snappy-framed"})
  void compressedInputLoadsUnlessItIsCut(String format) throws Exception {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(format, packed)) {
      out.write("{\"n\":1}\n".repeat(1_000).getBytes(UTF_8));
    }
    bench.write("in", packed.toByteArray());
    bench.write("cut", Arrays.copyOf(packed.toByteArray(), packed.size() - 9));

    assertThat(bench.succeed("convert @in -o @out.tulip").err()).contains("1,000 rows");
    assertThat(bench.fail("convert @cut -o @out.tulip")).contains("cut or damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --encoding windows-1252", " --encoding latin1 --from lines"})
  void binaryInputIsNeverReadAsText(String options) throws IOException {
    bench.write("in.csv", "PK\3\4\24\0\0\0\10\0a,b\n1,2\n");

    assertThat(bench.fail("convert @in.csv -o @out.tulip" + options))
        .contains("binary data")
        .doesNotContain("--encoding");
  }

  @Test
  void aVersionIsNoDate() throws IOException {
    assertThat(
            bench.rows(
                "in.json",
                Workbench.json(
                    "{'a':'22.3.1045','b':'4.8.4084','c':'31.1.2027','d':'15.03.1848'}")))
        .containsExactly("{'a':'22.3.1045','b':'4.8.4084','c':'2027-01-31','d':'1848-03-15'}");
  }

  @Test
  void aRepeatedPairAndHalfACharacterLoad() throws IOException {
    bench.write(
        "in.json",
        Workbench.json("{'n':2,'m':{'a.b':[1],'a.b':[1]},'n':2,'s':'\\ud83d\\ude00 \\ud83d'}"));

    assertThat(bench.succeed("convert @in.json -o @out.tulip").err())
        .contains("U+FFFD for 1 character cut");
    assertThat(bench.cat("@out.tulip")).containsExactly("{'n':2,'m':{'a.b':[1]},'s':'😀 \ufffd'}");
    assertThat(bench.failure("in.json", Workbench.json("{'n':2,'n':'2'}"))).contains("two values");
  }

  @Test
  void aColumnsOtherValuesSettleItsSpelling() throws IOException {
    assertThat(
            bench.rows(
                "in.csv",
                "d;m;p;c\n01/02/2027;01/02/2027;1,234;1,234\n15/01/2027;01/15/2027;1,234.5;1.234,5\n"))
        .containsExactly(
            "{'d':'2027-02-01','m':'2027-01-02','p':1234.0,'c':1.234}",
            "{'d':'2027-01-15','m':'2027-01-15','p':1234.5,'c':1234.5}");
    assertThat(bench.failure("in.csv", "d,n\n01/02/2027,1\n15/01/2027,1\n01/15/2027,1\n"))
        .contains("--dates");
  }
}
