package io.tulip.cli.records;

import java.io.IOException;

/** Some whole records of one input, still unparsed. */
public interface Batch {
  /** Does the parsing that the format needs. Call it once, on any thread. */
  JsonRecords toJson() throws IOException;
}
