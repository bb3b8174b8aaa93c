package io.tulip.core.testing;

import static io.tulip.core.testing.Values.row;

import io.tulip.core.Limits;
import io.tulip.core.file.Filter;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Skipped;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.View;
import java.util.List;

/** The two ways in which a row reaches a reader. They must show the same. */
public enum Reading {
  BARE,
  FILE;

  /** A file is written under the reader's history. */
  public List<List<Object>> read(View reader, Skipped skipped, List<byte[]> rows) {
    if (this == FILE) {
      return MemoryFile.write(View.of(reader.history()), Limits.MAX_BLOCK_ROWS, rows)
          .scan(reader, MemoryFile.request(Filter.ANY, skipped));
    }
    RowDecoder decoder = new RowDecoder(Plan.of(reader), skipped);
    return rows.stream()
        .map(row -> Values.rows(reader.columns(), decoder.decode(row, 0, row.length)).get(0))
        .toList();
  }

  public List<Object> read(View reader, byte[] row) {
    return read(reader, new SkipCounts(), List.of(row)).get(0);
  }

  /** A row of {@link Values} that an earlier or later version of the reader's history wrote. */
  public List<Object> read(View reader, int writerVersion, Object... values) {
    return read(
        reader, OracleWriter.write(reader.history().fields().at(writerVersion), row(values)));
  }
}
