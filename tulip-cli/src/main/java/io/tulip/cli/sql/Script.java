package io.tulip.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.cli.hive.RootCause;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.SQLException;
import java.util.List;

/**
 * Statements that run in order until one fails. The whole text is split first, so that a stray
 * quote near its end stops the script before it has changed anything.
 *
 * @param source what messages call the script: usually its file
 */
public record Script(String source, List<SqlStatement> statements) {

  public static Script decode(String source, byte[] utf8) throws ScriptException {
    ByteBuffer bytes = ByteBuffer.wrap(utf8);
    try {
      return parse(source, UTF_8.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException e) {
      String before = new String(utf8, 0, bytes.position(), UTF_8);
      int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
      throw new ScriptException(source, line, "this is not UTF-8; save the script as UTF-8", e);
    }
  }

  public static Script parse(String source, String text) throws ScriptException {
    StatementSplitter.Split split = StatementSplitter.split(text);
    StatementSplitter.Unclosed unclosed = split.unclosed();
    if (unclosed != null) {
      String problem = "the " + unclosed.opener() + " opened on this line is never closed";
      throw new ScriptException(source, unclosed.line(), problem, null);
    }
    return new Script(source, split.statements());
  }

  public void runOn(Session session) throws IOException, ScriptException {
    for (SqlStatement statement : statements) {
      try {
        session.run(statement.text());
      } catch (SQLException e) {
        throw new ScriptException(source, statement.line(), RootCause.message(e), e);
      }
    }
  }
}
