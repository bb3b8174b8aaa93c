package io.tulip.ingest.records;

/** Finds the extent of JSON values by their brackets and quotes alone, even in damaged text. */
final class JsonSyntax {
  static final int UNFINISHED = -1;

  private JsonSyntax() {}

  static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || Chunk.isBreak(b);
  }

  static int skipSpace(byte[] json, int from, int limit) {
    int at = from;
    while (at < limit && isSpace(json[at])) {
      at++;
    }
    return at;
  }

  /** The end of an object or array; of anything else, the next comma, bracket or line break. */
  static int valueEnd(byte[] json, int start, int limit) {
    int depth = 0;
    for (int at = start; at < limit; at++) {
      byte b = json[at];
      boolean closes = b == '}' || b == ']';
      if (b == '"') {
        at = closingQuote(json, at, limit);
      } else if (b == '{' || b == '[') {
        depth++;
      } else if (depth == 0 && (closes || b == ',' || Chunk.isBreak(b))) {
        return Math.max(at, start + 1);
      } else if (closes && --depth == 0) {
        return at + 1;
      }
    }
    return UNFINISHED;
  }

  /** No string holds a line break, so one that lacks its quote spoils only its own line. */
  static int closingQuote(byte[] json, int opening, int limit) {
    int at = opening + 1;
    while (at < limit && json[at] != '"' && json[at] != '\n') {
      at += json[at] == '\\' ? 2 : 1;
    }
    return at;
  }
}
