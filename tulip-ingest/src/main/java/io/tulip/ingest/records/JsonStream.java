package io.tulip.ingest.records;

import io.tulip.ingest.work.Receiver;
import java.io.IOException;

/** Cuts objects that follow one another: one a line, over many lines, or with nothing between. */
record JsonStream(Receiver<Batch> batches) implements Chunk.Cutter {
  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    int end = last ? chunk.length : lastBreakBetweenObjects(chunk);
    if (end == 0) {
      end = lastValueEnd(chunk);
    }
    if (end > 0) {
      Chunk whole = chunk.prefix(end);
      batches.accept(
          new Batch(
              whole.bytes.length,
              tape -> JsonRecords.parse(whole, new Lines(whole)::endOfMalformed, tape)));
    }
    return end;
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

  private static int lastValueEnd(Chunk chunk) {
    for (int at = 0; ; ) {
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
