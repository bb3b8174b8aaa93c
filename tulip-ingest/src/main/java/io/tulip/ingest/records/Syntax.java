package io.tulip.ingest.records;

/** The formats that can be read. */
public enum Syntax {
  JSON,
  CSV,
  TSV,
  HIVE,
  AVRO,
  LINES,
  LOGFMT,
  W3C
}
