package io.tulip.ingest.records;

import java.io.IOException;

/**
 * Some whole records of one input, still unparsed.
 *
 * @param weight the bytes of memory that it holds on to
 */
record Batch(int weight, Parser parser) {
  /** Is called once, on any thread. */
  interface Parser {
    Records parse(Tape tape) throws IOException;
  }
}
