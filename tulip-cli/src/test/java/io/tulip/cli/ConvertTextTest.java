package io.tulip.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertTextTest {
  private final Workbench bench;

  ConvertTextTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @Test
  void tellsAnEmptyCellFromAQuotedEmptyStringAndKeepsAQuotedLineBreak() throws IOException {
    assertThat(bench.rows("in.csv", "n,s\n1,\n2,\"\"\n3,\"a\nb\"\n"))
        .containsExactly("{'n':1,'s':null}", "{'n':2,'s':''}", "{'n':3,'s':'a\\nb'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFzip,day,n\r\n00501,2027-01-02,1\r\n",
        "zip;day;n\r00501;2027/1/2;1",
        "sep=|\nzip|day|n\n00501|2 Jan 2027|1\n",
        "Sales, 2027\"\nzip\tday\tn\n00501\tJanuary 2, 2027\t1\n",
        "Sales,,\n\nzip,day,n\n\n00501,2027-01-02,1\n,,\n  \n",
        "zip, day, n\n00501, \"Jan 2, 2027\", 1\n",
        "\"zip\",\"day\",\"n\",\n\"00501\",\"2027-01-02\",\"1\",\n"
      })
  void filesAsPeopleSaveThemGiveTheSameRow(String text) throws IOException {
    assertThat(bench.rows("in.csv", text))
        .containsExactly("{'zip':'00501','day':'2027-01-02','n':1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          d/01.02.2027  | in.csv:2: field d: '01.02.2027' may have | --dates dmy          | {'d':'2027-02-01'}
          d/01-02-2027  | pass --dates                             | --dates mdy          | {'d':'2027-01-02'}
          a;b/1234,5;x  | pass --decimal-mark                      | --decimal-mark comma | {'a':1234.5,'b':'x'}
          a;b/1,234;x   | pass --decimal-mark                      | --decimal-mark point | {'a':1234,'b':'x'}
          x,7           | in.csv:1: this line holds '7'            | --header-line 0      | {'column_1':'x','column_2':7}
          by,me/a,b,c/1,2,3 | pass --header-line                   | --header-line 2      | {'a':1,'b':2,'c':3}
          a,b/"x" y,1   | pass --no-quotes                         | --no-quotes          | {'a':'\\'x\\' y','b':1}
          """)
  void anAmbiguousFileNamesTheOptionThatSettlesIt(
      String lines, String message, String option, String row) throws IOException {
    String text = lines.replace('/', '\n');

    assertThat(bench.failure("in.csv", text)).contains(message);
    assertThat(bench.rows("in.csv", text, option)).containsExactly(row);
  }

  @Test
  void anotherCharacterSetIsRefusedUntilItIsNamed() throws IOException {
    bench.write("in.csv", "s\nZoë\n".getBytes(ISO_8859_1));

    assertThat(bench.fail("convert @in.csv -o @out.tulip"))
        .contains("in.csv:2: this is not UTF-8", "--encoding");
    bench.succeed("convert @in.csv -o @out.tulip --encoding latin1");
    assertThat(bench.cat("@out.tulip")).containsExactly("{'s':'Zoë'}");
  }

  @Test
  void countsLinesAcrossBatchesOfQuotedLineBreaks() throws IOException {
    String text = "n,s\r\n" + "1,\"a\r\n\"\"b\"\"\"\r\n".repeat(50_000) + "2\r\n";

    assertThat(bench.failure("in.csv", text))
        .contains("in.csv:100002: the record has 1 cell where 2 are expected");
  }

  @Test
  void twoHeadersNeverShareAColumn() throws IOException {
    assertThat(bench.rows("in.csv", "Cost $,Cost €,a,a,A\n1,2,3,4,5\n").get(0))
        .matches("\\{'cost_\\w{8}':1,'cost_\\w{8}':2,'a':3,'a_2':4,'a_\\w{8}':5}");
  }

  @Test
  void saysWhichValueMadeAColumnAString() throws IOException {
    bench.write("in.csv", "n,s\n1,a\nNA,b\n2,c\n");

    assertThat(bench.succeed("schema infer @in.csv").err())
        .isEqualTo("tulip: warning: n is a string, because it holds 'NA'");
    assertThat(bench.succeed("schema infer @in.csv --null NA").out()).contains("n bigint");
  }

  @Test
  void hiveTextIsTakenApartByTheSchema() throws IOException {
    String schema =
        bench.schema("n int, s string, a array<int>, m map<string, struct<x int, y string>>");

    assertThat(bench.rows("000000_0", "1\1\1" + "2\2\\N\1k\3" + "3\4\"\n\\N\1\\N\1\n", schema))
        .containsExactly(
            "{'n':1,'s':'','a':[2,null],'m':{'k':{'x':3,'y':'\\''}}}",
            "{'n':null,'s':null,'a':[],'m':null}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,tags/1,a;b;c/2,d;e;f/3,g;h;i,x/4,j;k;l/5,m;n;o,x",
        "id,tags/1,a;b;c/2,d;e;f/3,g;h;i,x/4,j;k;l",
        "id,a;b/1,c;d/2,e;f,x/3,g;h"
      })
  void aRaggedRecordDoesNotSwitchTheDelimiter(String lines) throws IOException {
    String text = lines.replace('/', '\n');

    assertThat(bench.failure("in.csv", text))
        .contains("in.csv:1: the cells may be separated by ',' or by ';'; pass --delimiter");
    assertThat(bench.failure("in.csv", text, "--delimiter ,")).contains("3 cells where 2");
  }

  @Test
  void aHashThatLooksLikeAnExponentStaysText() throws IOException {
    String text = "h,n\n12e34,1e+3\n12345,1.5e3\n";

    assertThat(bench.rows("in.csv", text))
        .containsExactly("{'h':'12e34','n':1000.0}", "{'h':'12345','n':1500.0}");
    assertThat(bench.rows("in.csv", "n\n1e3\n", bench.schema("n double")))
        .containsExactly("{'n':1000.0}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s,n/a,1/b,2/Total,3/,/ | in.csv:4: this line may be a total",
        "s,n/-,kg/a,1/b,2 | in.csv:2: this line may hold units",
        "s,n/,kg/a,1/b,2 | in.csv:2: this line may hold units"
      })
  void aRowOfTotalsOrUnitsIsLoadedOnlyOnRequest(String lines, String message) throws IOException {
    String text = lines.replace('/', '\n');

    assertThat(bench.failure("in.csv", text)).contains(message, "--rejects", "--header-line");
    assertThat(bench.rows("in.csv", text, "--rejects @bad"))
        .containsExactly("{'s':'a','n':1}", "{'s':'b','n':2}");
    assertThat(bench.rows("in.csv", text, "--header-line 1")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b/NA,NA/1,2/3,4", "s,n/a,x/b,1/c,2", "s,n/a,1/total,2/b,3"})
  void ordinaryRowsAreNotTakenForTotalsOrUnits(String lines) throws IOException {
    assertThat(bench.rows("in.csv", lines.replace('/', '\n'))).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {-20, -11, -10, -9, -5, 0, 1})
  void aTotalIsFoundWhereverTheInputIsCut(int fromChunkEnd) throws IOException {
    String above = "s,n\n" + "a,1\n".repeat(65_000);
    above += "b".repeat((256 << 10) + fromChunkEnd - above.length() - 3) + ",2\n";

    assertThat(bench.failure("in.csv", above + "Total,999\n" + ",\n".repeat(20)))
        .contains("in.csv:65003: this line may be a total");
    assertThat(bench.rows("in.csv", above + "Total,999\n" + ",\n".repeat(20) + "c,3\n"))
        .hasSize(65_003)
        .endsWith("{'s':'Total','n':999}", "{'s':'c','n':3}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Saturday 2 Jan 2027       | 2027-01-02
          Thurs, Jan 7, 2027        | 2027-01-07
          2 Jan 2027 9:00:00-10:30  | 2027-01-02 19:30:00
          2 Jan 2027 9:00 -1030     | 2027-01-02 19:30:00
          2027-01-02T10:00-11:00    | 2027-01-02 21:00:00
          2027-01-02 09:00-05:00    | 2027-01-02 14:00:00
          Saturn 2 Jan 2027         |
          Wedding June 2, 2027      |
          Mon 2 Jan 2027            |
          2 Jan 2027 9:00-10:30     |
          2027-01-02 10:00-11:00    |
          """)
  void textThatOnlyHoldsADateStaysText(String cell, String date) throws IOException {
    assertThat(bench.rows("in.tsv", "n\td\n1\t" + cell + "\n"))
        .containsExactly("{'n':1,'d':'" + (date == null ? cell : date) + "'}");
  }

  @Test
  void warnsOfAColumnWhosePointsMayAllGroupThousands() throws IOException {
    bench.write("in.csv", "n,x\n1.200,1.200\n7,0.5\n");

    assertThat(bench.succeed("schema infer @in.csv").err())
        .contains("n: took the point in '1.200'", "--decimal-mark comma")
        .hasLineCount(1);
    assertThat(bench.succeed("schema infer @in.csv --decimal-mark point").err()).isEmpty();
  }
}
