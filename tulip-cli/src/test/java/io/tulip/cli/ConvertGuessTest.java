package io.tulip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large input is written under a guess at its schema, which its last record may prove wrong. */
class ConvertGuessTest {
  private static final int ROWS = 300_000;
  private static final String START = Workbench.json("{'n':1,'s':'a'}").repeat(ROWS);

  private final Workbench bench;

  ConvertGuessTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':2,'s':'b'}   | false | {'n':1,'s':'a'}           | {'n':2,'s':'b'}
          {'n':2.0}         | true  | {'n':1.0,'s':'a'}         | {'n':2.0,'s':null}
          {'n':'2'}         | true  | {'n':'1','s':'a'}         | {'n':'2','s':null}
          {'late':true}     | true  | {'n':1,'s':'a','late':null} | {'n':null,'s':null,'late':true}
          """)
  void everyValueHasItsSayInTheSchema(String record, boolean isRedone, String first, String last)
      throws IOException {
    bench.write("in.json", START + Workbench.json(record));

    String messages = bench.watch("", "convert @in.json -o @out.tulip").err();

    assertThat(messages.contains("Writing")).as(messages).isEqualTo(isRedone);
    List<String> rows = bench.cat("@out.tulip");
    assertThat(rows).hasSize(ROWS + 1).startsWith(first).endsWith(last);
    assertThat(bench.names("")).containsExactly("in.json", "out.tulip");
  }

  @Test
  void aLateBadRecordIsReportedOnce() throws IOException {
    assertThat(bench.failure("in.json", START + "{oops}\n")).contains("in.json:300001");
    assertThat(bench.names("")).containsExactly("in.json");

    assertThat(bench.succeed("convert @in.json -o @out.tulip --rejects @bad").err())
        .contains("Rejected 1 record", "Wrote 300,000 rows");
  }
}
