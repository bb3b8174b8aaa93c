package io.tulip.trino.block;

import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.DictionaryBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text and binary values. All pages of a block share its dictionary, so that Trino filters, hashes
 * and groups each distinct value once.
 */
final class TextBlocks implements BlockMaker {
  // Copying a dictionary does not pay for a lookup's few rows.
  private static final int MAX_ENTRIES_PER_VALUE = 16;

  private @Nullable ScalarVector entries;
  private @Nullable Block dictionary;

  @Override
  public Block make(Vector vector) {
    ScalarVector text = (ScalarVector) vector;
    ScalarVector listed = text.dictionary;
    if (listed == null || (listed != entries && listed.size / MAX_ENTRIES_PER_VALUE >= text.size)) {
      return copyOf(text);
    }
    if (listed != entries || dictionary == null) {
      entries = listed;
      dictionary = copyOf(listed);
    }
    int[] ids = Arrays.copyOf(text.codes, text.size);
    if (text.mayHaveNulls) {
      // Only now, since Trino has quicker loops for a dictionary without one.
      if (dictionary.getPositionCount() == listed.size) {
        dictionary = dictionary.copyWithAppendedNull();
      }
      spread(text, listed.size, ids);
    }
    return DictionaryBlock.create(text.size, dictionary, ids);
  }

  private static void spread(ScalarVector text, int nullId, int[] ids) {
    boolean[] nulls = text.nulls;
    int[] codes = text.codes;
    for (int i = 0, next = 0; i < ids.length; i++) {
      ids[i] = nulls[i] ? nullId : codes[next++];
    }
  }

  /** Values mostly lie end to end, and each run of such is copied at once. */
  private static Block copyOf(ScalarVector text) {
    int size = text.size;
    int[] offsets = new int[size + 1];
    for (int i = 0; i < size; i++) {
      offsets[i + 1] = Math.addExact(offsets[i], text.lengthAt(i));
    }
    byte[] bytes = new byte[offsets[size]];
    for (int first = 0, next; first < size; first = next) {
      int shift = text.startAt(first) - offsets[first];
      next = first + 1;
      while (next < size
          && (text.startAt(next) - offsets[next] == shift || (text.lengthAt(next) == 0))) {
        next++;
      }
      System.arraycopy(
          text.bytes, text.startAt(first), bytes, offsets[first], offsets[next] - offsets[first]);
    }
    return new VariableWidthBlock(size, Slices.wrappedBuffer(bytes), offsets, Validity.of(text));
  }
}
