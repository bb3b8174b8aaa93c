package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.ingest.values.Misfit;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Pairs such as {@code level=info msg="it works"}. A key alone is true, and {@code key=} is NULL.
 */
record Logfmt(NullCells nulls) implements LineFormat {
  private static final Pattern JSON_ESCAPES =
      Pattern.compile("(?:[^\\\\]++|\\\\[\"\\\\/bfnrt]|\\\\u\\p{XDigit}{4})*+");

  @Override
  public List<String> keys() {
    return List.of();
  }

  @Override
  public Parser parser(Chunk chunk, Tape tape) {
    return (start, end) -> addPairs(chunk.bytes, start, end, tape);
  }

  private void addPairs(byte[] line, int start, int end, Tape tape) {
    boolean hasPair = false;
    for (int at = start; (at = JsonSyntax.skipSpace(line, at, end)) < end; ) {
      int key = at;
      while (at < end && line[at] != '=' && line[at] != '"' && !JsonSyntax.isSpace(line[at])) {
        at++;
      }
      if (at == key || (at < end && line[at] == '"')) {
        throw new Misfit(
            "malformed logfmt: a value has no key; --from lines keeps each line whole");
      }
      int known = tape.keys.find(line, key, at - key);
      if (known == KeyTable.NOT_KEPT) {
        tape.add(Tape.STRING, key, at - key);
      } else {
        tape.add(Tape.STRING | Tape.KNOWN_KEY, known, 0);
      }
      if (at < end && line[at] == '=') {
        at =
            at + 1 < end && line[at + 1] == '"'
                ? addQuoted(line, at + 2, end, tape)
                : addBare(line, at + 1, end, tape);
        hasPair = true;
      } else {
        tape.addString("true");
      }
    }
    if (!hasPair) {
      throw new Misfit("this line has no key=value; --from lines keeps each line whole");
    }
  }

  private int addBare(byte[] line, int start, int limit, Tape tape) {
    int end = start;
    while (end < limit && !JsonSyntax.isSpace(line[end])) {
      end++;
    }
    boolean isNull = end == start || nulls.includes(line, start, end - start);
    tape.add(isNull ? Tape.NULL : Tape.STRING, start, end - start);
    return end;
  }

  /** Escapes are JSON's. A value with any other, such as a path of Windows, stays as written. */
  private static int addQuoted(byte[] line, int start, int limit, Tape tape) {
    int end = start;
    boolean hasEscape = false;
    for (; end < limit && line[end] != '"'; end += line[end] == '\\' ? 2 : 1) {
      hasEscape |= line[end] == '\\';
    }
    if (end >= limit || (end + 1 < limit && !JsonSyntax.isSpace(line[end + 1]))) {
      throw new Misfit("malformed logfmt: a value opens with a quote and does not end with one");
    }
    boolean isJson =
        hasEscape && JSON_ESCAPES.matcher(new String(line, start, end - start, UTF_8)).matches();
    tape.add(isJson ? Tape.STRING | Tape.JSON_ESCAPES : Tape.STRING, start, end - start);
    return end + 1;
  }
}
