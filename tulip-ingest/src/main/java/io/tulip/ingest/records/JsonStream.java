package io.tulip.ingest.records;

import io.tulip.ingest.work.Receiver;
import java.io.IOException;

/** Cuts objects that follow one another: one a line, over many lines, or with nothing between. */
record JsonStream(Receiver<Batch> batches) implements Chunk.Cutter {
  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    int end = last ? chunk.length : lastBreakBetweenObjects(chunk);
    if (end == 0) {
      end = lastValueEnd(chunk, 0);
    }
    if (end > 0) {
      Chunk whole = chunk.prefix(end);
      batches.accept(
          Batch.of(
              whole, tape -> JsonRecords.parse(whole, new Lines(whole)::endOfMalformed, tape)));
    }
    return end;
  }

  /** Given the end of an input from the start of a line on, where a half-written object starts. */
  static int completeEnd(Chunk tail) {
    int lines = tail.wholeLinesEnd();
    int end = lastValueEnd(tail, lastBreakBetweenObjects(tail));
    int start = JsonSyntax.skipSpace(tail.bytes, end, tail.length);
    if (start == tail.length) {
      return tail.length;
    }
    boolean isOverManyLines =
        tail.bytes[start] == '{'
            && JsonSyntax.skipSpace(tail.bytes, start + 1, tail.length) > tail.lineEnd(start);
    if (isOverManyLines || start >= lines) {
      return start;
    }
    // A whole line that lacks its end is damaged, and will stay so.
    return Math.max(lines, lastValueEnd(tail, lines));
  }

  /** No JSON value holds a closing and an opening brace with only a line break between them. */
  private static int lastBreakBetweenObjects(Chunk chunk) {
    for (int opening = chunk.length - 1; opening > 0; opening--) {
      if (chunk.bytes[opening] == '{') {
        boolean broken = false;
        int before = opening - 1;
        for (; before > 0 && JsonSyntax.isSpace(chunk.bytes[before]); before--) {
          broken |= Chunk.isBreak(chunk.bytes[before]);
        }
        if (broken && chunk.bytes[before] == '}') {
          return opening;
        }
      }
    }
    return 0;
  }

  private static int lastValueEnd(Chunk chunk, int from) {
    for (int at = from; ; ) {
      int start = JsonSyntax.skipSpace(chunk.bytes, at, chunk.length);
      int end = JsonSyntax.valueEnd(chunk.bytes, start, chunk.length);
      if (end == JsonSyntax.UNFINISHED) {
        return at;
      }
      at = end;
    }
  }

  private static final class Lines {
    private static final String CONTINUATIONS = " \t\"}]";

    private final Chunk chunk;
    // The last stretch that was scanned, since one line may hold any number of bad records.
    private int scannedFrom;
    private int scannedTo;

    Lines(Chunk chunk) {
      this.chunk = chunk;
    }

    /** It ends with its line and those that continue it, or sooner if its brackets say so. */
    int endOfMalformed(int start) {
      int end = continuedLineEnd(start);
      int balanced =
          chunk.bytes[start] == '{'
              ? JsonSyntax.valueEnd(chunk.bytes, start, end)
              : JsonSyntax.UNFINISHED;
      int next =
          balanced == JsonSyntax.UNFINISHED
              ? end
              : JsonSyntax.skipSpace(chunk.bytes, balanced, end);
      return next < end && chunk.bytes[next] == '{' ? balanced : end;
    }

    private int continuedLineEnd(int start) {
      if (start < scannedFrom || start >= scannedTo) {
        scannedFrom = start;
        scannedTo = chunk.lineEnd(start);
        for (int next;
            (next = chunk.afterBreak(scannedTo)) < chunk.length
                && CONTINUATIONS.indexOf(chunk.bytes[next]) >= 0; ) {
          scannedTo = chunk.lineEnd(next);
        }
      }
      return scannedTo;
    }
  }
}
