package io.tulip.cli;

import io.tulip.cli.hive.RootCause;
import io.tulip.cli.hive.Secrets;
import io.tulip.cli.sql.ScriptException;
import io.tulip.core.text.ControlCharacters;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what went wrong, and picks the exit status. */
final class Failures {
  private final PrintWriter err;
  private final boolean debug;

  Failures(PrintWriter err, boolean debug) {
    this.err = err;
    this.debug = debug;
  }

  int report(Exception failure, CommandLine command) {
    return failure instanceof WrongCall
        ? reportWrongCall(new ParameterException(command, failure.getMessage()))
        : report(failure);
  }

  int report(Throwable failure) {
    if (!isClosedPipe(failure)) {
      printLine("tulip: " + describe(failure));
    }
    if (debug) {
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      trace.toString().replace("\t", "    ").lines().forEach(this::printLine);
    }
    return ExitCode.SOFTWARE;
  }

  int reportWrongCall(ParameterException wrongCall) {
    printLine("tulip: " + String.valueOf(wrongCall.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(wrongCall, err);
    printLine("See '" + wrongCall.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static String describe(Throwable failure) {
    String message =
        failure instanceof ScriptException script
            ? String.valueOf(script.getMessage())
            : RootCause.message(failure);
    // How Hadoop fails on Java 23 and later.
    return message.contains("UnsupportedOperationException: getSubject is")
        ? "Hive and Hadoop do not run on Java %d; point JAVA_HOME at JDK 17"
            .formatted(Runtime.version().feature())
        : message;
  }

  /** The reader has had enough, as in {@code tulip ... | head}, which is no news to anyone. */
  private static boolean isClosedPipe(Throwable failure) {
    return failure instanceof IOException && "Broken pipe".equals(failure.getMessage());
  }

  private void printLine(String text) {
    err.println(ControlCharacters.escape(Secrets.hide(text)));
  }
}
