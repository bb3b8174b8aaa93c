package io.tulip.cli.output;

import io.tulip.cli.hive.ResultColumn;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** The ways to print a result. */
public enum Format {
  TABLE,
  TSV,
  JSON;

  public RowPrinter printer(List<ResultColumn> columns, Writer out) {
    return switch (this) {
      case TABLE -> new TablePrinter(columns, out);
      case TSV -> new TsvPrinter(out);
      case JSON -> new JsonPrinter(columns, out);
    };
  }

  /** As it is typed on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
