package io.tulip.cli;

import io.tulip.core.TulipException;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.View;
import io.tulip.hadoop.Locations;
import java.io.IOException;
import java.util.regex.Pattern;

/** Reads what {@code --schema} names. */
final class SchemaFile {

  private static final Pattern HISTORY_START = Pattern.compile("(?m)^[^{]*?\\s[vV]\\d+\\s*\\{");

  private SchemaFile() {}

  static LoggingSchema readSchema(String location) throws IOException {
    try {
      return LoggingSchema.parse(Locations.readSchema(location));
    } catch (TulipException e) {
      throw e.in(location);
    }
  }

  /** What a Tulip file was written under. */
  static View readHeader(String location) throws IOException {
    try (TulipFile file = TulipFile.open(Locations.place(location))) {
      return file.header()
          .orElseThrow(() -> new TulipException("this file is empty").in(location))
          .writer();
    }
  }

  /** A schema starts a new lineage. A history, or a Tulip file's, is taken as it is. */
  static View readView(String location) throws IOException {
    try {
      if (location.endsWith(".tulip")) {
        return readHeader(location);
      }
      String text = Locations.readSchema(location);
      return View.of(
          HISTORY_START.matcher(text).lookingAt()
              ? History.parse(text)
              : Evolution.start(LoggingSchema.parse(text)));
    } catch (TulipException e) {
      throw e.in(location);
    }
  }
}
