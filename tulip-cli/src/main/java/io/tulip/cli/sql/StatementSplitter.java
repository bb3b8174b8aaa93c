package io.tulip.cli.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text at the semicolons that Hive's lexer would see. Comments become spaces, since Hive takes
 * {@code SET} and its like only at the very start, and its errors count lines and columns.
 */
final class StatementSplitter {
  private static final char BYTE_ORDER_MARK = 0xfeff;

  /**
   * @param terminated whether only blanks and comments follow the last semicolon
   * @param unclosed the quote or comment that the text ends inside of
   */
  record Split(List<SqlStatement> statements, boolean terminated, @Nullable Unclosed unclosed) {}

  record Unclosed(String opener, int line) {}

  private final String text;
  private final List<SqlStatement> statements = new ArrayList<>();
  private final StringBuilder statement = new StringBuilder();
  private int statementLine;
  private int position;
  private int line = 1;
  private @Nullable Unclosed unclosed;

  private StatementSplitter(String text) {
    this.text = text;
  }

  static Split split(String text) {
    return new StatementSplitter(text.replace("\r\n", "\n").replace('\r', '\n')).splitAll();
  }

  private Split splitAll() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (c == ';') {
        endStatement();
        position++;
      } else if (c == '\'' || c == '"' || c == '`') {
        keepUntil(endOfQuote(c));
      } else if (text.startsWith("--", position)) {
        blankUntil(endOfLine());
      } else if (text.startsWith("/*+", position)) {
        keepUntil(endOfComment());
      } else if (text.startsWith("/*", position)) {
        blankUntil(endOfComment());
      } else if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK) {
        blankUntil(position + 1);
      } else {
        keepUntil(position + 1);
      }
    }
    boolean terminated = statement.isEmpty() && unclosed == null;
    endStatement();
    return new Split(statements, terminated, unclosed);
  }

  /** A doubled backtick needs no case of its own: it closes one quote and opens the next. */
  private int endOfQuote(char quote) {
    for (int i = position + 1; i < text.length(); i++) {
      if (text.charAt(i) == quote) {
        return i + 1;
      }
      if (text.charAt(i) == '\\' && quote != '`') {
        i++;
      }
    }
    return neverClosed(String.valueOf(quote));
  }

  private int endOfLine() {
    int newline = text.indexOf('\n', position);
    return newline < 0 ? text.length() : newline;
  }

  private int endOfComment() {
    int closer = text.indexOf("*/", position + 2);
    return closer < 0 ? neverClosed("/*") : closer + 2;
  }

  private int neverClosed(String opener) {
    unclosed = new Unclosed(opener, line);
    return text.length();
  }

  private void keepUntil(int end) {
    if (statement.isEmpty()) {
      statementLine = line;
    }
    while (position < end) {
      statement.append(advance());
    }
  }

  private void blankUntil(int end) {
    while (position < end) {
      char blank = advance() == '\n' ? '\n' : ' ';
      if (!statement.isEmpty()) {
        statement.append(blank);
      }
    }
  }

  private char advance() {
    char c = text.charAt(position++);
    if (c == '\n') {
      line++;
    }
    return c;
  }

  private void endStatement() {
    if (!statement.isEmpty()) {
      statements.add(new SqlStatement(statement.toString().stripTrailing(), statementLine));
      statement.setLength(0);
    }
  }
}
