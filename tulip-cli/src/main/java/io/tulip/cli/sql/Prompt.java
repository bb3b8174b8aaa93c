package io.tulip.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from the terminal until the user leaves. A failure ends only its own entry. */
public final class Prompt {
  private static final Pattern LEAVE = Pattern.compile("(?i)\\s*(exit|quit)\\s*;?\\s*");
  private static final int INTERRUPTED_STATUS = 130;

  private final Session session;
  private final PrintWriter messages;
  private final Consumer<Exception> onFailure;
  private final AtomicBoolean cancelling = new AtomicBoolean();

  public Prompt(Session session, PrintWriter messages, Consumer<Exception> onFailure) {
    this.session = session;
    this.messages = messages;
    this.onFailure = onFailure;
  }

  public void run(Optional<Path> history) throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build()) {
      // The reader takes Ctrl-C over while it reads, so this sees only those of a running
      // statement.
      terminal.handle(Terminal.Signal.INT, signal -> cancel());
      LineReader reader = readerOn(terminal);
      history.ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
      messages.println("End a statement with ';'. Ctrl-C cancels, Ctrl-D leaves.");
      boolean staying = true;
      while (staying) {
        staying = runEntry(read(reader));
      }
    }
  }

  private static String read(LineReader reader) {
    try {
      return reader.readLine("tulip> ");
    } catch (UserInterruptException discarded) {
      return "";
    } catch (EndOfFileException end) {
      return "exit";
    }
  }

  /** Returns false if the user asks to leave. */
  private boolean runEntry(String entry) throws IOException {
    cancelling.set(false);
    try {
      for (SqlStatement statement : StatementSplitter.split(entry).statements()) {
        if (LEAVE.matcher(statement.text()).matches()) {
          return false;
        }
        session.run(statement.text());
      }
    } catch (SQLException e) {
      onFailure.accept(e);
    }
    return true;
  }

  /** Tez in local mode lets a running task finish, so the user needs a way not to wait for it. */
  private void cancel() {
    if (cancelling.getAndSet(true)) {
      // Not exit(): Hive's shutdown hook would wait for the same task.
      Runtime.getRuntime().halt(INTERRUPTED_STATUS);
    }
    messages.println(" Cancelling. Ctrl-C again leaves at once.");
    try {
      session.cancel();
    } catch (SQLException e) {
      onFailure.accept(e);
    }
  }

  private static LineReader readerOn(Terminal terminal) {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(new UntilSemicolon())
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
        // '!' and '\' belong to the SQL, and so does a pasted tab.
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .variable(LineReader.DISABLE_COMPLETION, true)
        .build();
  }

  /** Has Enter start a new line for as long as a statement is unfinished. */
  private static final class UntilSemicolon extends DefaultParser {
    @Override
    public ParsedLine parse(String entry, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && !StatementSplitter.split(entry).terminated()
          && !LEAVE.matcher(entry).matches()) {
        throw new EOFError(-1, cursor, "unfinished statement");
      }
      return super.parse(entry, cursor, context);
    }
  }
}
