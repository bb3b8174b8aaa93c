package io.tulip.cli.output;

import static io.tulip.cli.hive.ResultColumn.Kind.BOOLEAN;
import static io.tulip.cli.hive.ResultColumn.Kind.NESTED;
import static io.tulip.cli.hive.ResultColumn.Kind.NUMBER;
import static io.tulip.cli.hive.ResultColumn.Kind.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.cli.hive.ResultColumn;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
  private static final List<ResultColumn> CITIES =
      List.of(new ResultColumn("city", TEXT), new ResultColumn("views", NUMBER));

  @Test
  void tableAlignsByTerminalCells() throws IOException {
    assertThat(print(Format.TABLE, CITIES, row("東京都", "7"), row("Oslo", null)))
        .isEqualTo(
            """
             city   │ views
            ────────┼───────
             東京都 │     7
             Oslo   │  NULL
            (2 rows)

            """);
  }

  @Test
  void emptyResultIsAHeaderOrNothing() throws IOException {
    assertThat(print(Format.TABLE, CITIES)).startsWith(" city │ views\n").contains("(0 rows)");
    assertThat(print(Format.TSV, CITIES)).isEmpty();
    assertThat(print(Format.JSON, CITIES)).isEmpty();
  }

  @Test
  void tsvKeepsEachRowOnOneLine() throws IOException {
    assertThat(print(Format.TSV, CITIES, row("a\tb\nc\\n", null)))
        .isEqualTo("a\\tb\\nc\\\\n\tNULL\n");
  }

  @Test
  void jsonTypesValuesAndKeepsRepeatedNames() throws IOException {
    List<ResultColumn> columns =
        List.of(
            new ResultColumn("a", TEXT),
            new ResultColumn("a", NUMBER),
            new ResultColumn("b", BOOLEAN));
    assertThat(
            print(
                Format.JSON,
                columns,
                row("007", "12345678901234567890.10", "true"),
                row(null, "NaN", null)))
        .isEqualTo(
            """
            {"a":"007","a_2":12345678901234567890.10,"b":true}
            {"a":null,"a_2":"NaN","b":null}
            """);
  }

  @Test
  void jsonMendsNestedValuesOrElseQuotesThem() throws IOException {
    assertThat(
            print(
                Format.JSON,
                List.of(new ResultColumn("v", NESTED)),
                row("{-1.5:[NaN,1.0E10],2:null}"),
                row("{\"k\":\"$1 \\\" 3:NaN\"}"),
                row("[raw bytes]"),
                row("[1],[2]")))
        .isEqualTo(
            """
            {"v":{"-1.5":["NaN",1.0E10],"2":null}}
            {"v":{"k":"$1 \\" 3:NaN"}}
            {"v":"[raw bytes]"}
            {"v":"[1],[2]"}
            """);
  }

  @ParameterizedTest
  @EnumSource
  void controlCharactersAreSpelledOut(Format format) throws IOException {
    String printed =
        print(format, List.of(new ResultColumn("\007", TEXT)), row("\033[2J\u009b\u202e"));
    assertThat(printed)
        .containsIgnoringCase("\\u001b[2J\\u009b\\u202e")
        .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
  }

  @ParameterizedTest
  @EnumSource
  void rowsAppearBeforeTheResultEnds(Format format) throws IOException {
    var out = new StringWriter();
    RowPrinter printer = format.printer(CITIES, out);
    for (int i = 0; i < 2000; i++) {
      printer.print(List.of("city " + i, "1"));
    }
    assertThat(out.toString()).contains("city 0", "city 1999");
  }

  private static String[] row(String... values) {
    return values;
  }

  private static String print(Format format, List<ResultColumn> columns, String[]... rows)
      throws IOException {
    var out = new StringWriter();
    RowPrinter printer = format.printer(columns, out);
    for (String[] row : rows) {
      printer.print(Arrays.asList(row));
    }
    printer.finish();
    return out.toString();
  }
}
