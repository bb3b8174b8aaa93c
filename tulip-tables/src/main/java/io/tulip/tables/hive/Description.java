package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What DESCRIBE FORMATTED says of a table or a partition, as far as adding files needs it. */
record Description(String location, String creationTime, Map<String, String> partitionTypes) {
  /** Fails unless Tulip files of any name can be added there. */
  static Description load(HiveSession hive, String subject, String place) throws IOException {
    List<List<String>> rows = hive.rows("DESCRIBE FORMATTED " + subject);
    if (!value(rows, "InputFormat:").endsWith(".TulipInputFormat")) {
      throw new TulipException("it is not stored as Tulip files; load it with an INSERT").in(place);
    }
    if (value(rows, "Num Buckets:").matches("[1-9]\\d*")) {
      throw new TulipException("it is bucketed; load it with an INSERT").in(place);
    }
    if (rows.stream()
        .anyMatch(
            row ->
                row.get(1).strip().equals("transactional")
                    && Boolean.parseBoolean(row.get(2).strip()))) {
      throw new TulipException(
              "it is transactional, so Hive would not see files that are added to it; load it with an INSERT")
          .in(place);
    }
    Map<String, String> types = new LinkedHashMap<>();
    rows.stream()
        .dropWhile(row -> !row.get(0).startsWith("# Partition Information"))
        .takeWhile(row -> !row.get(0).startsWith("# Detailed"))
        .filter(row -> !row.get(0).isBlank() && !row.get(0).startsWith("# "))
        .forEach(row -> types.put(row.get(0).strip(), row.get(1).strip()));
    return new Description(value(rows, "Location:"), value(rows, "CreateTime:"), types);
  }

  private static String value(List<List<String>> rows, String label) {
    return rows.stream()
        .filter(row -> row.get(0).strip().equals(label))
        .map(row -> row.get(1).strip())
        .findFirst()
        .orElse("");
  }
}
