package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tulip.core.TulipException;
import java.util.Locale;

/** The formats that can be read. */
public enum Syntax {
  JSON,
  CSV,
  TSV,
  HIVE,
  AVRO;

  /** Goes by the file's extension where that tells, and otherwise by its first bytes. */
  static Syntax guess(String file, byte[] head) {
    String start = new String(head, ISO_8859_1);
    if (start.startsWith("Obj\1")) {
      return AVRO;
    }
    if (start.startsWith("TULIP\1")) {
      throw new TulipException(
              "this is a Tulip file already; pipe `tulip cat` of it to load its rows")
          .in(file);
    }
    String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "json", "jsonl", "ndjson", "geojson" -> JSON;
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      default -> ofText(start.stripLeading());
    };
  }

  private static Syntax ofText(String start) {
    if (start.indexOf(HiveTextRecords.DELIMITER) >= 0) {
      return HIVE;
    }
    // A rotated log may begin in the middle of a line.
    return start.startsWith("{") || start.startsWith("[") || start.contains("}\n{\"") ? JSON : CSV;
  }
}
