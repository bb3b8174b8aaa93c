package io.tulip.ingest.records;

import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.values.Misfit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses messages of JSON objects, a batch at a time. A malformed message harms no other. */
public final class JsonMessages {
  // No JSON has this byte, so a message that is cut cannot run on into the next.
  private static final byte END = 0;

  private final Messages messages;
  private final Tape tape = new Tape();
  private final WireBuffer text = new WireBuffer();
  private final List<Message> batch = new ArrayList<>();

  private record Message(int start, int end, String source, long position) {}

  public JsonMessages(Messages messages) {
    this.messages = messages;
  }

  /** Null at the end. The records hold until the next call. */
  public @Nullable Records next() throws IOException {
    text.clear();
    batch.clear();
    while (text.size() < Chunk.BYTES && messages.next()) {
      int start = text.size();
      text.writeRaw(messages.bytes(), messages.offset(), messages.length());
      batch.add(new Message(start, text.size(), messages.source(), messages.position()));
      text.writeByte(END);
    }
    if (batch.isEmpty()) {
      return null;
    }
    Records records = new Records(tape, text.array(), this::describe, Records.Typing.JSON);
    JsonScanner scanner = new JsonScanner(text.array(), text.size(), tape);
    for (Message message : batch) {
      Chunk whole = new Chunk(message.source, 1, text.array(), message.end);
      JsonRecords.parse(whole, message.start, start -> message.end, scanner, records);
    }
    return records;
  }

  private BadRecord describe(int start, int end, Misfit misfit) {
    int found =
        Collections.binarySearch(
            batch, new Message(start, end, "", 0), Comparator.comparingInt(Message::start));
    Message message = batch.get(found >= 0 ? found : -found - 2);
    return BadRecord.of(message.source, message.position, misfit, text.array(), start, end);
  }
}
