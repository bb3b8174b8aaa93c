package io.tulip.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSplitterTest {
  @Test
  void numbersEachStatementByItsFirstWord() {
    assertThat(split("-- title\n\nUSE a;;\n/* two\nlines */ SELECT\n 1; SELECT 2"))
        .containsExactly(
            new SqlStatement("USE a", 3),
            new SqlStatement("SELECT\n 1", 5),
            new SqlStatement("SELECT 2", 6));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b'",
        "SELECT \"a;'b\"",
        "SELECT 'it\\'s;'",
        "SELECT 'ends in \\\\'",
        "SELECT `a;``b`",
        "SELECT `a\\`",
        "SELECT '-- no /* comment\t'",
        "SELECT /*+ MAPJOIN(a); */ 1",
        "SELECT 1 - -1"
      })
  void keepsQuotesAndHintsWhole(String sql) {
    assertThat(split(sql + ";USE b")).extracting(SqlStatement::text).containsExactly(sql, "USE b");
  }

  @Test
  void blanksCommentsWithoutMovingWhatFollows() {
    assertThat(split("SELECT/*;'*/1 -- it's;\n, 2 -- end"))
        .containsExactly(new SqlStatement("SELECT      1         \n, 2", 1));
  }

  @Test
  void readsWhatWindowsSaves() {
    assertThat(split("\ufeffUSE a;\r\n-- note\r\nSELECT 'x\r\ny';\r\n"))
        .containsExactly(new SqlStatement("USE a", 1), new SqlStatement("SELECT 'x\ny'", 3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-- note", "USE a;", "USE a; /* note */ "})
  void knowsAFinishedEntry(String text) {
    assertThat(StatementSplitter.split(text).terminated()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"USE a", "USE a -- ;", "SELECT ';", "USE a; /* ;", "SELECT '\\"})
  void knowsAnUnfinishedEntry(String text) {
    assertThat(StatementSplitter.split(text).terminated()).isFalse();
  }

  private static List<SqlStatement> split(String text) {
    return StatementSplitter.split(text).statements();
  }
}
