package io.tulip.cli.hive;

import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An exception's text, into which Hive and Tez have pasted other exceptions and their traces. */
final class ErrorText {
  private static final Pattern QUERY_ID = Pattern.compile("; Query ID: \\S+$");
  private static final Pattern DIAGNOSIS =
      Pattern.compile("FAILED: (?:Parse|Semantic)Exception (?![\\w.]+(?:Exception|Error)\\b)");

  /** Tez lists every attempt and vertex; the first is the one that failed by itself. */
  private static final Pattern END_OF_FIRST_TRACE = Pattern.compile("\n\\]");

  private static final Pattern TRACE_LINE = Pattern.compile("\n\t(?:at |\\.\\.\\. |Suppressed: )");
  private static final String CAUSED_BY = "\nCaused by: ";

  private static final Pattern CLASS_NAME =
      Pattern.compile("\\b(?:[a-z]\\w*\\.)+([\\w$]*(?:Exception|Error))(?:: |:(?=\\S)| |$)");
  private static final Pattern THRIFT_EXCEPTION =
      Pattern.compile("^.*\\wException\\(message:(.*)\\)$", Pattern.DOTALL);
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "^(?:Error while \\w+ statement: "
              + "|Unable to get the next row set with exception: "
              + "|FAILED: "
              + "|Execution Error, return code -?\\d+ from \\S+\\. "
              + "|(?:Parse|Semantic)Exception "
              + "|\\[Error \\d+\\]: )+");

  /** The JDK's other names are part of the message, as in "UnknownHostException: db1". */
  private static final Set<String> MUTE_NAMES =
      Set.of("Exception", "RuntimeException", "IOException", "SQLException");

  private final String text;

  ErrorText(Throwable failure) {
    // Not toString(), which Thrift's exceptions override.
    String name = failure.getClass().getName();
    String message = failure.getMessage();
    this.text = message == null ? name : name + ": " + QUERY_ID.matcher(message).replaceFirst("");
  }

  /** Whether this is the compiler's verdict on the SQL, which says more than its causes do. */
  boolean isDiagnosis() {
    return DIAGNOSIS.matcher(text).find();
  }

  /** The one-line message of the first exception of that class to be quoted. */
  Optional<String> messageOf(String className) {
    Matcher quote = Pattern.compile(Pattern.quote(className) + ":? ?(.+)").matcher(text);
    if (!quote.find()) {
      return Optional.empty();
    }
    String wrappers = text.substring(text.lastIndexOf('\n', quote.start()) + 1, quote.start());
    return Optional.of(withoutThriftClosers(wrappers, quote.group(1)));
  }

  String rootMessage() {
    String trace = before(END_OF_FIRST_TRACE, text);
    int lastCause = trace.lastIndexOf(CAUSED_BY);
    String root = lastCause < 0 ? trace : trace.substring(lastCause + CAUSED_BY.length());
    String message = before(TRACE_LINE, root).strip();
    Matcher thrift = THRIFT_EXCEPTION.matcher(message);
    if (thrift.matches()) {
      message = thrift.group(1);
    }
    return withoutWrappers(message).replaceAll("\\s*\\R\\s*", " ");
  }

  /** Drops all that precedes the innermost quoted exception, and that one's name if it is mute. */
  private static String withoutWrappers(String message) {
    MatchResult name = CLASS_NAME.matcher(message).results().reduce((a, b) -> b).orElse(null);
    if (name == null) {
      return message;
    }
    String simpleName = name.group(1);
    String rest = PREAMBLE.matcher(message.substring(name.end())).replaceFirst("");
    if (rest.isBlank()) {
      return simpleName;
    }
    boolean telling = name.group().startsWith("java.") && !MUTE_NAMES.contains(simpleName);
    return telling ? simpleName + ": " + rest : rest;
  }

  /** Each {@code MetaException(message:} in front of a message leaves a bracket behind it. */
  private static String withoutThriftClosers(String wrappers, String message) {
    int open = wrappers.split("\\(message:", -1).length - 1;
    return message.replaceFirst("\\){0," + open + "}$", "");
  }

  private static String before(Pattern end, String text) {
    Matcher matcher = end.matcher(text);
    return matcher.find() ? text.substring(0, matcher.start()) : text;
  }
}
