package io.tulip.benchmarks.trino;

import io.tulip.benchmarks.query.Query;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats that Trino writes and reads itself. */
enum Peer {
  PARQUET("parquet", List.of()),
  /** Large row groups suit Parquet's scans, and small ones its lookups. */
  PARQUET_SMALL("parquet", List.of("hive.parquet_writer_row_group_max_row_count = 100000")),
  ORC("orc", List.of());

  private final String format;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is.
  private final List<String> settings;

  Peer(String format, List<String> settings) {
    this.format = format;
    this.settings = settings;
  }

  /** Tulip, and then these. */
  static List<String> formats(List<Peer> peers) {
    return Stream.concat(Stream.of(Warehouse.TULIP), peers.stream().map(Peer::schema)).toList();
  }

  String schema() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Of the session that writes it. */
  List<String> settings() {
    return settings;
  }

  /** Of a table with bloom filters on these columns. */
  String properties(List<String> lookedUp) {
    String filters = lookedUp.stream().map(Query::quote).collect(Collectors.joining(", "));
    return "format = '%s'".formatted(format)
        + (lookedUp.isEmpty()
            ? ""
            : ", %s_bloom_filter_columns = ARRAY[%s]".formatted(format, filters));
  }
}
