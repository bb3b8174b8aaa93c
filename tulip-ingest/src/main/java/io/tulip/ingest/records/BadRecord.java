package io.tulip.ingest.records;

import io.tulip.core.TulipException;
import java.nio.ByteBuffer;

/**
 * A record that cannot be loaded.
 *
 * @param line where it starts; in an Avro file, its number
 * @param field empty if the fault is the whole record's
 * @param content the record as the input has it
 */
public record BadRecord(String file, long line, String field, String reason, ByteBuffer content) {
  public TulipException toFailure() {
    return new TulipException((field.isEmpty() ? "" : "field " + field + ": ") + reason)
        .in(file + ":" + line);
  }
}
