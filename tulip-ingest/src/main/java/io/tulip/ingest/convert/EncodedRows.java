package io.tulip.ingest.convert;

import io.tulip.core.file.BlockBuilder;
import io.tulip.core.file.BlockColumns;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;

/** Some rows of one file, waiting for the rest of their block. */
public sealed interface EncodedRows {
  int count();

  /** About how much memory they take. */
  long weight();

  void addTo(BlockBuilder block);

  /** Rows that are in columns already. */
  record InColumns(BlockColumns columns) implements EncodedRows {
    @Override
    public int count() {
      return columns.rows();
    }

    @Override
    public long weight() {
      return columns.weight();
    }

    @Override
    public void addTo(BlockBuilder block) {
      block.add(whole -> whole.addAll(columns));
    }
  }

  /**
   * Bare rows, end to end. They suit a batch that is spread over many files, a few rows to each.
   */
  final class Bare implements EncodedRows {
    private final WireBuffer bytes = new WireBuffer();
    private int[] ends = new int[16];
    private int count;

    void add(WireBuffer row) {
      if (count == ends.length) {
        ends = Arrays.copyOf(ends, 2 * count);
      }
      bytes.writeRaw(row.array(), 0, row.size());
      ends[count++] = bytes.size();
    }

    @Override
    public int count() {
      return count;
    }

    /** Once they are in columns. */
    @Override
    public long weight() {
      return 2L * bytes.array().length;
    }

    @Override
    public void addTo(BlockBuilder block) {
      for (int i = 0; i < count; i++) {
        int start = i == 0 ? 0 : ends[i - 1];
        int length = ends[i] - start;
        block.add(columns -> columns.add(bytes.array(), start, length));
      }
    }
  }
}
