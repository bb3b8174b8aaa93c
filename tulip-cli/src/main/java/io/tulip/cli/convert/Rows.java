package io.tulip.cli.convert;

import io.tulip.core.file.BlockBuilder;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;

/** Encoded rows, end to end. */
public final class Rows {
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

  int count() {
    return count;
  }

  /** The memory that they take. */
  int weight() {
    return bytes.array().length;
  }

  void addTo(BlockBuilder block) {
    for (int i = 0, start = 0; i < count; start = ends[i++]) {
      block.add(bytes.array(), start, ends[i] - start);
    }
  }
}
