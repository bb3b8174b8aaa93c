package io.tulip.core.file;

import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import java.util.Arrays;

/** Decodes numbers or byte strings in bulk, then spreads them around the NULLs. */
final class ScalarReader extends NodeReader {
  private final ScalarVector vector = new ScalarVector();

  ScalarReader(Block block, Node node) {
    super(block, node);
  }

  /** With few NULLs it is quicker to move the runs between them than each value. */
  @Override
  boolean takesGaps() {
    return node.slots() - node.count() < node.slots() / 12;
  }

  @Override
  Vector readValues(Span span) {
    boolean hasCodes = true;
    if (span.picks != null) {
      hasCodes = decoder.canPick();
      readPicked(span, span.picks);
    } else if (span.isDense()) {
      span.markNulls(vector);
      decoder.read(span.from, span.count, vector.values);
    } else if (span.listsGaps) {
      readAroundGaps(span);
    } else {
      readToPositions(span);
    }

    if (vector.bytes != decoder.bytes()) {
      vector.bytes = decoder.bytes();
    }
    vector.dictionary = hasCodes ? decoder.dictionary() : null;
    vector.codes = decoder.codes();
    return vector;
  }

  private void readPicked(Span span, int[] picks) {
    span.markNulls(vector);
    if (span.count == 0) {
      return;
    }
    long[] values = vector.values;
    if (!decoder.canPick()) {
      int first = picks[0];
      int length = picks[span.count - 1] - first + 1;
      long[] all = block.scratch(length);
      decoder.read(first, length, all);
      for (int i = 0; i < span.count; i++) {
        values[span.positionOf(i)] = all[picks[i] - first];
      }
    } else if (span.isDense()) {
      decoder.pick(picks, span.count, values);
    } else {
      long[] packed = block.scratch(span.count);
      decoder.pick(picks, span.count, packed);
      spread(packed, span);
    }
  }

  private void readToPositions(Span span) {
    span.markNulls(vector);
    long[] packed = block.scratch(span.count);
    decoder.read(span.from, span.count, packed);
    spread(packed, span);
  }

  private void spread(long[] packed, Span span) {
    long[] values = vector.values;
    int[] positions = span.positions;
    for (int i = 0; i < span.count; i++) {
      values[positions[i]] = packed[i];
    }
  }

  private void readAroundGaps(Span span) {
    vector.resize(span.size);
    vector.mayHaveNulls = true;
    Arrays.fill(vector.nulls, 0, span.size, false);
    long[] values = vector.values;
    decoder.read(span.from, span.count, values);
    int end = span.size;
    for (int gaps = span.size - span.count; gaps > 0; gaps--) {
      int gap = span.positions[gaps - 1];
      System.arraycopy(values, gap + 1 - gaps, values, gap + 1, end - gap - 1);
      values[gap] = 0;
      vector.nulls[gap] = true;
      end = gap;
    }
  }
}
