package io.tulip.cli;

import io.tulip.cli.hive.Hive;
import io.tulip.cli.output.Format;
import io.tulip.cli.sql.Prompt;
import io.tulip.cli.sql.Script;
import io.tulip.cli.sql.ScriptException;
import io.tulip.cli.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "sql",
    description = {
      "Run SQL on an embedded Hive, or on a HiveServer2.",
      "With neither -f nor -e, reads standard input, or prompts on a terminal."
    },
    footer = {
      "  tulip sql -f examples/evolution.sql",
      "  tulip sql -e 'SELECT * FROM page_views' --format json",
      "  tulip sql --url jdbc:hive2://localhost:10000"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SqlCommand implements Callable<Integer> {
  @ParentCommand private Tulip tulip;
  @ArgGroup private Source source = new Source();
  @ArgGroup private HiveOptions hiveOptions = new HiveOptions();

  @Option(
      names = "--format",
      paramLabel = "table|tsv|json",
      description = "How to print rows (default: table).")
  private Format format = Format.TABLE;

  static final class Source {
    @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
    private @Nullable Path file;

    @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
    private @Nullable String sql;
  }

  @Override
  public Integer call() throws IOException, SQLException, ScriptException {
    Console console = tulip.console();
    if (source.file != null) {
      run(read(source.file));
    } else if (source.sql != null) {
      run(Script.parse("-e", source.sql));
    } else if (console.interactive()) {
      prompt();
    } else {
      run(Script.decode("<stdin>", console.in().readAllBytes()));
    }
    return ExitCode.OK;
  }

  private Script read(Path file) throws IOException, ScriptException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      String reason = Files.exists(file) ? "not a readable file" : "no such file";
      throw new WrongCall(file + ": " + reason);
    }
    return Script.decode(file.toString(), Files.readAllBytes(file));
  }

  private void run(Script script) throws IOException, SQLException, ScriptException {
    if (script.statements().isEmpty()) {
      return;
    }
    try (Hive hive = hiveOptions.open();
        Session session = new Session(hive.connect(), format, tulip.console().out())) {
      script.runOn(session);
    }
  }

  private void prompt() throws IOException, SQLException {
    Console console = tulip.console();
    console.err().println("Connecting to Hive...");
    try (Hive hive = hiveOptions.open();
        Session session = new Session(hive.connect(), format, console.out())) {
      new Prompt(session, console.err(), tulip.failures()::report).run(hive.promptHistory());
    }
  }
}
