package io.tulip.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Calls that end before Hive would start. */
class TulipTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final StringWriter err = new StringWriter();

  @Test
  void helpHasAnExampleOfEachCommand() {
    assertThat(run("--help")).isZero();
    for (String command : new CommandLine(tulip("")).getSubcommands().keySet()) {
      assertThat(out.toString(UTF_8)).contains("\n  tulip " + command + " ");
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandsHelpHasExamplesOfItsOwnThatParse(String command) {
    assertThat(run((command + " --help").split(" "))).isZero();

    assertThat(out.toString(UTF_8).split("\nExamples:\n")[1].lines())
        .isNotEmpty()
        .allSatisfy(
            example -> {
              assertThat(example).startsWith("  tulip " + command + " ");
              tulip("").commandLine().parseArgs(arguments(example));
            });
  }

  static Stream<String> commands() {
    return below(new TulipTest().tulip("").commandLine())
        .map(command -> command.getCommandSpec().qualifiedName().substring("tulip ".length()));
  }

  private static Stream<CommandLine> below(CommandLine parent) {
    return parent.getSubcommands().values().stream()
        .flatMap(command -> Stream.concat(Stream.of(command), below(command)));
  }

  /** What a shell would pass to the first command of a line. */
  private static String[] arguments(String example) {
    return Pattern.compile("'[^']*'|\\S+")
        .matcher(example)
        .results()
        .map(word -> word.group().replace("'", ""))
        .skip(1)
        .takeWhile(word -> !word.matches("[|<>]"))
        .toArray(String[]::new);
  }

  @Test
  void printsItsVersion() {
    assertThat(run("--version")).isZero();
    assertThat(out.toString(UTF_8)).startsWith("tulip ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --debug                                       | Missing required subcommand
          sqll                                          | Did you mean: tulip sql?
          sql -e a -f b                                 | mutually exclusive
          sql --warehouse w --url jdbc:hive2://localhost | mutually exclusive
          sql --url jdbc:hive2://                       | expected jdbc:hive2://HOST
          sql --format xml                              | Invalid value for option '--format'
          sql -f missing.sql                            | missing.sql: no such file
          sql -f .                                      | .: not a readable file
          """)
  void wrongCallExitsWithTwo(String call, String complaint) {
    assertThat(run(call.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(complaint, "--help");
    assertThat(out.toString(UTF_8)).isEmpty();
  }

  @Test
  void malformedScriptExitsWithOneAndOneLine() {
    assertThat(run("sql", "-e", "USE a;\nSELECT 'b;")).isEqualTo(1);
    assertThat(err.toString().lines())
        .containsExactly("tulip: -e:2: the ' opened on this line is never closed");
  }

  @Test
  void refusesInputThatIsNotUtf8() {
    assertThat(tulip("USE a;\nSELECT 'é';").run("sql")).isEqualTo(1);
    assertThat(err.toString()).startsWith("tulip: <stdin>:2: this is not UTF-8");
  }

  @Test
  void saysWhatToDoWhenJavaIsTooNewForHadoop() {
    tulip("").failures().report(new UnsupportedOperationException("getSubject is not supported"));

    assertThat(err.toString()).contains("point JAVA_HOME at JDK 17");
  }

  @Test
  void scriptOfCommentsDoesNothing() {
    assertThat(run("sql", "-e", "-- nothing to do")).isZero();
    assertThat(out.toString(UTF_8) + err).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"--debug sql -e /*", "sql -e /* --debug"})
  void debugAddsTheStackTrace(String call) {
    assertThat(run(call.split(" "))).isEqualTo(1);
    assertThat(err.toString()).contains("    at io.tulip.cli.");
  }

  private int run(String... arguments) {
    return tulip("").run(arguments);
  }

  private Tulip tulip(String latin1Input) {
    var in = new ByteArrayInputStream(latin1Input.getBytes(ISO_8859_1));
    return new Tulip(
        new Console(in, out, new PrintWriter(err, true), false, new ProgressBars(null)));
  }
}
