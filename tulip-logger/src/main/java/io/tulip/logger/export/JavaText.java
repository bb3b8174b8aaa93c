package io.tulip.logger.export;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Users' text as Java source, in ASCII, where it can be nothing but text. */
final class JavaText {
  // A constant holds 65,535 bytes, and a character takes up to three.
  private static final int MAX_LITERAL_LENGTH = 10_000;
  private static final String PLAIN_IN_COMMENTS = " _-.,:;!?()'\"";

  private JavaText() {}

  /** An expression whose value is the text, with a literal for each line. */
  static String expression(String text, String indent) {
    List<String> literals = new ArrayList<>();
    for (int start = 0, end; start < text.length(); start = end) {
      int lineEnd = text.indexOf('\n', start);
      end = Math.min(lineEnd < 0 ? text.length() : lineEnd + 1, start + MAX_LITERAL_LENGTH);
      literals.add(
          text.substring(start, end)
              .chars()
              .mapToObj(JavaText::inLiteral)
              .collect(Collectors.joining("", "\"", "\"")));
    }
    return "String.join(\"\",\n" + indent + String.join(",\n" + indent, literals) + ")";
  }

  /** Entities keep out tags, Unicode escapes and the end of the comment. */
  static String javadoc(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                c < 0x80 && (Character.isLetterOrDigit(c) || PLAIN_IN_COMMENTS.indexOf(c) >= 0)
                    ? Character.toString(c)
                    : Character.isISOControl(c) ? " " : "&#" + c + ";")
        .collect(Collectors.joining());
  }

  private static String inLiteral(int c) {
    if (c == '"' || c == '\\') {
      return "\\" + (char) c;
    }
    if (c < ' ') {
      // A Unicode escape of a line break would end the literal.
      return c == '\n' ? "\\n" : String.format("\\%03o", c);
    }
    return c < 0x7f ? Character.toString(c) : String.format("\\u%04x", c);
  }
}
