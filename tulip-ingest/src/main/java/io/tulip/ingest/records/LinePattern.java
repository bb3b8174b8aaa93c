package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression that matches whole lines, and whose named groups are their fields. */
public final class LinePattern implements LineFormat {
  // An escape, quoted text or a class of characters; or else a group's name, or a reference to one.
  private static final Pattern NAME =
      Pattern.compile(
          "(?<use>\\(\\?P?<|\\\\k<)(?<name>[A-Za-z_]\\w*)>|\\\\Q.*?\\\\E|\\\\.|\\[\\^?]?(?:\\\\.|[^]])*+]");
  private static final String QUOTED = "(?:[^\"\\\\]++|\\\\.)*+";

  /** The access logs of Apache and nginx, in the combined format or the common one. */
  static final LinePattern COMBINED =
      new LinePattern(
          "(?<client>\\S++) (?<ident>\\S++) (?<remote_user>[^\\[]+) \\[(?<time>[^]]++)]"
              + " \"(?:(?<method>[A-Z]++) (?<path>[^\\s\"]++) (?<protocol>HTTP/[\\d.]++)|(?<request>"
              + QUOTED
              + "))\""
              + " (?<status>\\d{3}|-) (?<bytes>\\d++|-)"
              + "(?: \"(?<referrer>"
              + QUOTED
              + ")\" \"(?<user_agent>"
              + QUOTED
              + ")\")?(?: (?<extra>.*+))?",
          List.of("-"));

  private final List<String> keys = new ArrayList<>();
  private final Pattern pattern;
  private final NullCells nulls;

  private LinePattern(String regex, Collection<String> nulls) {
    this.nulls = new NullCells(nulls);
    // Java allows no underscore in a group's name.
    String renamed =
        NAME.matcher(regex)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(2) == null
                            ? found.group()
                            : renamed(found.group(1), found.group(2))));
    pattern = Pattern.compile(renamed, Pattern.UNIX_LINES);
  }

  /**
   * Takes {@code combined}, or a regular expression. Fails if that is malformed, or names no group.
   */
  public static LinePattern of(String regex, Collection<String> nulls) {
    if (regex.equals("combined")) {
      return COMBINED;
    }
    try {
      LinePattern pattern = new LinePattern(regex, nulls);
      if (pattern.keys.isEmpty()) {
        throw new TulipException(
            "--pattern takes combined, or a regular expression with named groups, as in (?<level>\\w+) (?<message>.*)");
      }
      return pattern;
    } catch (PatternSyntaxException e) {
      throw new TulipException("--pattern is not a regular expression: " + e.getDescription(), e);
    }
  }

  boolean matches(String line) {
    return pattern.matcher(line).matches();
  }

  @Override
  public List<String> keys() {
    return keys;
  }

  /**
   * Every group gives a column, even if no line has it. Those of an access log have known types.
   */
  @Override
  public Records.Typing typing() {
    boolean isAccessLog = equals(COMBINED);
    List<Field> fields =
        keys.stream()
            .map(
                key ->
                    Field.of(
                        0,
                        key,
                        isAccessLog && !List.of("time", "status", "bytes").contains(key)
                            ? ScalarType.STRING
                            : StructType.EMPTY))
            .toList();
    return new Records.Typing(Records.Values.LOGGED, new StructType(fields));
  }

  @Override
  public Parser parser(Chunk chunk, Tape tape) {
    int[] held = keys.stream().mapToInt(tape::hold).toArray();
    String[] groups = keys.stream().map(this::groupOf).toArray(String[]::new);
    Matcher matcher = pattern.matcher("");
    return (start, end) -> {
      String line = new String(chunk.bytes, start, end - start, UTF_8);
      requireMatch(matcher.reset(line));
      boolean isAscii = line.length() == end - start;
      for (int i = 0; i < groups.length; i++) {
        int first = matcher.start(groups[i]);
        int last = matcher.end(groups[i]);
        if (last > first) {
          int at = start + (isAscii ? first : line.substring(0, first).getBytes(UTF_8).length);
          int length = isAscii ? last - first : line.substring(first, last).getBytes(UTF_8).length;
          if (!nulls.includes(chunk.bytes, at, length)) {
            tape.addCell(held[i], at, length);
          }
        }
      }
    };
  }

  private static void requireMatch(Matcher line) {
    try {
      if (!line.matches()) {
        throw new Misfit("--pattern does not match the whole of this line");
      }
    } catch (StackOverflowError tooDeep) {
      throw new Misfit("this line is too long for --pattern; write a repeated group as (?:...)*+");
    }
  }

  private String renamed(String opening, String key) {
    if (opening.startsWith("(") && !keys.contains(key)) {
      keys.add(key);
    }
    return opening.replace("P", "") + groupOf(key) + ">";
  }

  private String groupOf(String key) {
    return "g" + keys.indexOf(key);
  }
}
