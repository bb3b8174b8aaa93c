package io.tulip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The schema and table commands, as far as they need no Hive. */
class SchemaCommandTest {
  @TempDir Path directory;

  private record Result(int status, List<String> out, String err) {}

  @Test
  void tellsEachChangeAndKeepsALog() throws IOException {
    assertThat(apply("t { who string, n int }").out)
        .containsExactly("Committed t v1", "  add who string", "  add n int");
    assertThat(apply("t { name string formerly who, n int }").out)
        .containsExactly("Committed t v2", "  rename who to name: old rows show their values");
    assertThat(apply("t { name string formerly who, n int }").out)
        .containsExactly("No change: still t v2");
    apply("t { name string }");

    assertThat(inRepository("schema", "log", "t").out)
        .filteredOn(line -> !line.startsWith(" "))
        .containsExactly("v3", "v2", "v1");
    assertThat(inRepository("schema", "diff", "t").out).hasSize(2).startsWith("v2 to v3");
    assertThat(inRepository("schema", "diff", "t", "--from", "1", "--to", "2").out)
        .containsExactly("v1 to v2", "  rename who to name: old rows show their values");
    assertThat(inRepository("schema", "show", "t", "--version", "1").out)
        .endsWith("  1: who string,", "  2: n int", "}");
  }

  @Test
  void exportsAVersionAsJavaOrThrift(@TempDir Path sources) throws IOException {
    apply("t { n int }");
    apply("t { n int, s string }");
    inRepository("schema", "export", "t", "--java", "--package", "a.b", "-o", sources.toString());

    assertThat(sources.resolve("a/b/TRow.java")).content().contains("TRow setS(String value)");
    assertThat(inRepository("schema", "export", "t", "--thrift", "--version", "1").out)
        .contains("  1: optional i32 n  // int")
        .noneMatch(line -> line.contains("string s "));
    assertThat(inRepository("schema", "export", "t").status).isEqualTo(2);
  }

  @Test
  void aDryRunCommitsNothingAndFailsAsTheCommitWould() throws IOException {
    apply("t { s string }");

    assertThat(apply("t { s string, n int }", "--dry-run").out).startsWith("Would commit t v2");
    Result blocked = apply("t { s int }", "--dry-run");
    assertThat(blocked.status).isEqualTo(1);
    assertThat(blocked.err)
        .contains("t.schema: cannot retype s from string to int", "--allow-lossy");
    assertThat(apply("t { s int }", "--allow-lossy").out).startsWith("Committed t v2");
  }

  @Test
  void aFileFromWindowsGivesTheSameSchema() throws IOException {
    apply("t { a int comment 'two\nlines' }");

    assertThat(apply("\uFEFF-- Title\r\n\r\nT {\r\n\tA INT COMMENT 'two\r\nlines',\r\n}\r\n").out)
        .containsExactly("Committed t v2", "  spell a as A");
  }

  @Test
  void aBadFileIsNamedWithItsLineAndColumn() throws IOException {
    assertThat(apply("t {\n  a int\n  b int\n}").err)
        .contains(
            "t.schema: line 3, column 3: expected formerly, attributes, comment or a comma, found b");
    assertThat(inRepository("schema", "apply", "missing.schema").err)
        .contains("missing.schema: no such file");
  }

  @Test
  void aRepositoryThatIsAFileSaysSo() throws IOException {
    Files.writeString(directory.resolve("repository"), "");

    assertThat(apply("t { a int }").err).contains("NotDirectory", "repository/t");
  }

  @Test
  void aFileSystemThatCannotCommitIsRefusedByName() throws IOException {
    Path file = Files.writeString(directory.resolve("t.schema"), "t { a int }");

    Result result = run("schema", "apply", file.toString(), "--repo", "plain:" + directory);

    assertThat(result.err).contains("cannot commit to a plain file system");
  }

  @Test
  void namesAndCommentsStayTextInSql() throws IOException {
    apply("`a``b` { `x`` int) --` int comment 'it\\'s; ${y}\\n' }");

    assertThat(inRepository("table", "ddl", "a`b", "--engine", "spark", "--location", "/it's").out)
        .startsWith(
            "CREATE EXTERNAL TABLE `a``b` (",
            "  `x`` int) --` int COMMENT 'it\\u0027s\\u003B \\u0024{y}\\u000A'")
        .contains("LOCATION 'file:/it\\u0027s'");
    assertThat(inRepository("table", "ddl", "a`b", "--table", "${z}").err)
        .contains("SQL has no way to spell the name ${z}");
  }

  private Result apply(String schema, String... options) throws IOException {
    Path file = Files.writeString(directory.resolve("t.schema"), schema);
    return inRepository(
        Stream.concat(Stream.of("schema", "apply", file.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  private Result inRepository(String... arguments) {
    return run(
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--repo", directory.resolve("repository").toString()))
            .toArray(String[]::new));
  }

  private static Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    int status =
        new Tulip(
                new Console(
                    InputStream.nullInputStream(),
                    out,
                    new PrintWriter(err, true),
                    false,
                    new ProgressBars(null)))
            .run(arguments);
    return new Result(status, out.toString(UTF_8).lines().toList(), err.toString());
  }
}
