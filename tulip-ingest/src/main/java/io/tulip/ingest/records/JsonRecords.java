package io.tulip.ingest.records;

import java.io.IOException;
import java.util.function.IntUnaryOperator;

/**
 * Parses JSON objects that follow one another. A malformed one is set aside, and the rest go on.
 */
final class JsonRecords {
  private JsonRecords() {}

  /** {@code endOfMalformed} gives the end of the bad record that starts at an offset. */
  static Records parse(Chunk chunk, IntUnaryOperator endOfMalformed, Tape tape) throws IOException {
    Records records = new Records(tape, chunk.bytes, chunk::bad, Records.Typing.JSON);
    parse(chunk, 0, endOfMalformed, new JsonScanner(chunk.bytes, chunk.length, tape), records);
    return records;
  }

  /** Adds those from an offset to the end of a chunk. */
  static void parse(
      Chunk chunk, int from, IntUnaryOperator endOfMalformed, JsonScanner scanner, Records records)
      throws IOException {
    for (int end = from, start;
        (start = JsonSyntax.skipSpace(chunk.bytes, end, chunk.length)) < chunk.length; ) {
      int root = records.tape().count();
      try {
        end = scan(chunk, start, scanner);
        records.add(root, start, end);
      } catch (JsonScanner.Malformed fault) {
        end = endOfMalformed.applyAsInt(start);
        records.refuse(root, start, end, JsonFaults.explain(chunk, start, fault));
      }
    }
  }

  private static int scan(Chunk chunk, int start, JsonScanner scanner) {
    if (chunk.bytes[start] != '{') {
      throw new JsonScanner.Malformed(start, false);
    }
    int end = scanner.object(start);
    // Otherwise a fragment of a damaged record could pass for a whole one.
    if (end < chunk.length && chunk.bytes[end] != '{' && !JsonSyntax.isSpace(chunk.bytes[end])) {
      throw new JsonScanner.Malformed(end, false);
    }
    return end;
  }
}
