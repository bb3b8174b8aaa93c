package io.tulip.core.file;

import io.tulip.core.encoding.Inflater;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import org.jspecify.annotations.Nullable;

/** Which of its parent's slots a node has a value in. Calls may skip ahead, but never go back. */
final class Presence {
  // One load covers this many bits at any bit offset.
  private static final int WINDOW = 56;

  private final Inflater.@Nullable Section bitmap;
  private final Span values = new Span();
  private int[] picks = {};
  private int slot;
  private int valuesBeforeSlot;

  private Presence(Inflater.@Nullable Section bitmap) {
    this.bitmap = bitmap;
  }

  static int bitmapBytes(int slots) {
    return (slots + 7) >>> 3;
  }

  /** A node that fills every slot has no bitmap. */
  static Presence read(Node node, Cursor in, Inflater inflater) {
    if (node.count() == node.slots()) {
      return new Presence(null);
    }
    Inflater.Section bitmap = inflater.readExactSection(in, bitmapBytes(node.slots()));
    if (countBits(bitmap, 0, node.slots()) != node.count()) {
      throw in.malformed("its bitmap disagrees with the directory");
    }
    return new Presence(bitmap);
  }

  boolean has(int slot) {
    return bitmap == null || window(bitmap, slot, slot + 1) != 0;
  }

  /** The first slot from {@code from} on that has a value, or {@code slots} if none does. */
  int next(int from, int slots) {
    if (bitmap == null) {
      return from;
    }
    for (int at = from; at < slots; at += WINDOW) {
      long window = window(bitmap, at, slots);
      if (window != 0) {
        return at + Long.numberOfTrailingZeros(window);
      }
    }
    return slots;
  }

  /** The node's values in a span of slots. If the caller takes that, it may list their gaps. */
  Span select(Span slots, boolean takesGaps) {
    if (bitmap == null) {
      return slots;
    }
    values.size = slots.size;
    if (values.positions.length < slots.count) {
      values.positions = new int[Bytes.grownLength(values.positions.length, slots.count)];
    }
    if (slots.picks != null) {
      return selectPicked(bitmap, slots, slots.picks);
    }
    values.picks = null;
    values.listsGaps = takesGaps && slots.isDense();
    values.from = valuesBeforeSlot + countBits(bitmap, slot, slots.from);
    int[] positions = values.positions;
    int count = 0;
    slot = slots.from + slots.count;
    for (int at = 0; at < slots.count; at += WINDOW) {
      long window = window(bitmap, slots.from + at, slot);
      long listed =
          values.listsGaps ? ~window & ~(-1L << Math.min(WINDOW, slots.count - at)) : window;
      for (long bits = listed; bits != 0; bits &= bits - 1) {
        positions[count++] = at + Long.numberOfTrailingZeros(bits);
      }
    }
    if (!slots.isDense()) {
      for (int i = 0; i < count; i++) {
        positions[i] = slots.positions[positions[i]];
      }
    }
    values.count = values.listsGaps ? slots.count - count : count;
    valuesBeforeSlot = values.from + values.count;
    return values;
  }

  private Span selectPicked(Inflater.Section bitmap, Span slots, int[] picked) {
    if (picks.length < slots.count) {
      picks = new int[values.positions.length];
    }
    int count = 0;
    for (int i = 0; i < slots.count; i++) {
      valuesBeforeSlot += countBits(bitmap, slot, picked[i]);
      slot = picked[i];
      picks[count] = valuesBeforeSlot;
      values.positions[count] = slots.positionOf(i);
      count += (int) window(bitmap, slot, slot + 1);
    }
    values.picks = picks;
    values.listsGaps = false;
    values.count = count;
    return values;
  }

  private static int countBits(Inflater.Section bitmap, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at += WINDOW) {
      count += Long.bitCount(window(bitmap, at, to));
    }
    return count;
  }

  private static long window(Inflater.Section bitmap, int from, int to) {
    long bits = Bytes.loadLong(bitmap.array, bitmap.offset + (from >>> 3)) >>> (from & 7);
    return bits & ~(-1L << Math.min(WINDOW, to - from));
  }
}
