package io.tulip.ingest.records;

import io.tulip.ingest.work.Receiver;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the elements of an array, at the top or inside a wrapper, and blanks out the punctuation
 * between them.
 */
final class JsonArray implements Chunk.Cutter {
  private enum Expecting {
    ARRAY("[", "nothing but another array may follow the array"),
    FIRST("]", ""),
    ELEMENT("", ""),
    COMMA(",]", "expected a comma or ] after a record");

    final String punctuation;
    final String complaint;

    Expecting(String punctuation, String complaint) {
      this.punctuation = punctuation;
      this.complaint = complaint;
    }
  }

  private final Receiver<Batch> batches;
  private final @Nullable JsonWrapper wrapper;
  private Expecting expecting = Expecting.ARRAY;

  /** {@code path} leads to the array. Null if that is at the top. */
  JsonArray(@Nullable String path, Receiver<Batch> batches) {
    wrapper = path == null ? null : new JsonWrapper(path);
    this.batches = batches;
  }

  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    Map<Integer, Integer> ends = new HashMap<>();
    int used = 0;
    for (int at; (at = JsonSyntax.skipSpace(chunk.bytes, used, chunk.length)) < chunk.length; ) {
      int end = step(chunk, at);
      if (end == JsonSyntax.UNFINISHED) {
        break;
      }
      ends.put(at, end);
      used = end;
    }
    if (last && (expecting != Expecting.ARRAY || (wrapper != null && wrapper.isOpen()))) {
      throw chunk.failure(
          JsonSyntax.skipSpace(chunk.bytes, used, chunk.length),
          (expecting == Expecting.ARRAY ? "the object" : "the array")
              + " is never closed; the file may be cut");
    }
    Chunk whole = chunk.prefix(used);
    batches.accept(
        Batch.of(
            whole,
            tape ->
                JsonRecords.parse(whole, start -> ends.getOrDefault(start, whole.length), tape)));
    return used;
  }

  private int step(Chunk chunk, int at) {
    if (wrapper != null && expecting == Expecting.ARRAY && !wrapper.takeArray()) {
      return wrapper.step(chunk, at);
    }
    return expecting.punctuation.indexOf(chunk.bytes[at]) >= 0
        ? punctuate(chunk, at)
        : element(chunk, at);
  }

  private int punctuate(Chunk chunk, int at) {
    byte mark = chunk.bytes[at];
    expecting = mark == '[' ? Expecting.FIRST : mark == ',' ? Expecting.ELEMENT : Expecting.ARRAY;
    chunk.bytes[at] = ' ';
    return at + 1;
  }

  private int element(Chunk chunk, int at) {
    if (!expecting.complaint.isEmpty()) {
      throw chunk.failure(at, "malformed JSON: " + expecting.complaint);
    }
    if (chunk.bytes[at] == ']' || chunk.bytes[at] == ',') {
      throw chunk.failure(at, "malformed JSON: there is a comma too many");
    }
    int end = JsonSyntax.valueEnd(chunk.bytes, at, chunk.length);
    if (end != JsonSyntax.UNFINISHED) {
      expecting = Expecting.COMMA;
    }
    return end;
  }
}
