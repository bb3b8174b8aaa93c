package io.tulip.ingest.records;

import io.tulip.core.schema.StructType;
import java.io.IOException;

/**
 * Some whole records of one input, still unparsed.
 *
 * @param weight the bytes of memory that it holds on to
 * @param offset where it starts in the input's text
 */
record Batch(int weight, long offset, long end, Parser parser) {
  /** Is called once, on any thread. */
  interface Parser {
    Records parse(Tape tape) throws IOException;
  }

  static Batch of(Chunk chunk, Parser parser) {
    return new Batch(chunk.bytes.length, chunk.offset, chunk.offset + chunk.length, parser);
  }

  /** One of no records, which says what fields those after it have. It is never skipped. */
  static Batch declaring(StructType fields) {
    return new Batch(0, Long.MAX_VALUE, Long.MAX_VALUE, tape -> Records.declaring(fields, tape));
  }

  /** Without the records that have ended by an offset of the input. */
  Batch from(long first) {
    return first <= offset
        ? this
        : new Batch(
            weight,
            offset,
            end,
            tape -> {
              Records records = parser.parse(tape);
              records.skipBefore(first - offset);
              return records;
            });
  }
}
