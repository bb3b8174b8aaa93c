package io.tulip.core.schema;

import java.util.List;
import java.util.Map;

/**
 * What an engineer writes: names and types. {@link Evolution} turns it into a history's next
 * version.
 *
 * @param fields their IDs mean nothing
 * @param formerly by the {@link Field#key}s from the row down to the field
 */
public record LoggingSchema(String name, StructType fields, Map<List<String>, Formerly> formerly) {
  public LoggingSchema {
    formerly = Map.copyOf(formerly);
  }

  /** A line break in a comment is the same whichever system saved the file. */
  public static LoggingSchema parse(String text) {
    return new SchemaParser(text.replaceAll("\r\n?", "\n")).loggingSchema();
  }
}
