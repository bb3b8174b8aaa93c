package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;

/** Walks the objects around an array of records, and blanks out all that is not that array. */
final class JsonWrapper {
  private final String path;
  // For each object that is open, the part of the path that is still to be found in it.
  private final Deque<String> wanted = new ArrayDeque<>();
  private boolean needsComma;
  private boolean hasFound;
  private boolean isAtArray;

  JsonWrapper(String path) {
    this.path = path;
  }

  boolean isOpen() {
    return !wanted.isEmpty();
  }

  /** Whether the last step has led to the array. It says so once. */
  boolean takeArray() {
    boolean was = isAtArray;
    isAtArray = false;
    return was;
  }

  /** Passes one bracket, comma or entry. Returns where that ends, or that the chunk ends first. */
  int step(Chunk chunk, int at) {
    int end = wanted.isEmpty() ? open(chunk, at) : advance(chunk, at);
    for (int i = at; i < end; i++) {
      chunk.bytes[i] = Chunk.isBreak(chunk.bytes[i]) ? chunk.bytes[i] : (byte) ' ';
    }
    return end;
  }

  private int open(Chunk chunk, int at) {
    if (chunk.bytes[at] != '{') {
      throw chunk.failure(
          at, "--records is for objects that wrap the records, and this is not an object");
    }
    wanted.push(path);
    needsComma = false;
    hasFound = false;
    return at + 1;
  }

  private int advance(Chunk chunk, int at) {
    byte first = chunk.bytes[at];
    if (first == '}') {
      wanted.pop();
      needsComma = true;
      if (wanted.isEmpty() && !hasFound) {
        throw chunk.failure(
            at, "the object that ends here has no array at " + path + "; check --records");
      }
      return at + 1;
    }
    if (first != (needsComma ? ',' : '"')) {
      throw chunk.failure(
          at, "malformed JSON: expected " + (needsComma ? "a comma or }" : "a key"));
    }
    if (needsComma) {
      needsComma = false;
      return at + 1;
    }
    return entry(chunk, at);
  }

  private int entry(Chunk chunk, int quote) {
    int keyEnd = JsonSyntax.closingQuote(chunk.bytes, quote, chunk.length);
    int colon = JsonSyntax.skipSpace(chunk.bytes, keyEnd + 1, chunk.length);
    int value = JsonSyntax.skipSpace(chunk.bytes, colon + 1, chunk.length);
    if (value >= chunk.length) {
      return JsonSyntax.UNFINISHED;
    }
    if (chunk.bytes[colon] != ':') {
      throw chunk.failure(colon, "malformed JSON: expected a colon");
    }
    String key = new String(chunk.bytes, quote + 1, keyEnd - quote - 1, UTF_8);
    String rest = wanted.element();
    if (chunk.bytes[value] == '{' && rest.startsWith(key + ".")) {
      wanted.push(rest.substring(key.length() + 1));
      return value + 1;
    }
    isAtArray = chunk.bytes[value] == '[' && rest.equals(key);
    int end = isAtArray ? value : JsonSyntax.valueEnd(chunk.bytes, value, chunk.length);
    needsComma = end != JsonSyntax.UNFINISHED;
    hasFound |= isAtArray || (chunk.bytes[value] == 'n' && rest.equals(key));
    return end;
  }
}
